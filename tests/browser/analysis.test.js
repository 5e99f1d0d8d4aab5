import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  alternate,
  audit,
  becomes,
  browse,
  cell,
  follow,
  move,
  phone,
  pieces,
  press,
  scenario,
  sees,
  select,
  tab,
} from "./rig.js";

const place = (page, moves) => alternate([page, page], moves);
const step = (page, name) => page.locator(".tree").getByRole("button", { name });
const shows = (page, name) => step(page, name).and(page.locator("[aria-current=true]")).waitFor();
const open = (page, name, text) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** The tree of moves, with each variation in brackets. */
const written = (page) =>
  page.locator(".tree").evaluate(function text(element) {
    return [...element.children]
      .map((each) => (each.tagName === "DIV" ? `(${text(each)})` : each.textContent))
      .join(" ");
  });

const has = (page, tree) => becomes(() => written(page), tree);

async function saved(page, name) {
  const button = page.getByRole("button", { name: "Save as SGF" }).last();
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  if (name) assert.equal(file.suggestedFilename(), name);
  return readFileSync(await file.path(), "utf8").replaceAll("\n", "");
}

scenario("variations are made, ordered, deleted and undone, and outlast the tab", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor();
  await follow(page, "Analyse");
  await press(page, "New board");
  await select(page, /^Game/, "Tic-tac-toe");
  await press(page, "Start from an empty board");
  await sees(page, "X to move");
  await place(page, ["b2", "a1", "c3"]);
  await shows(page, "3. c3");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "2. a1");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "1. b2");
  await place(page, ["b1", "a1"]);
  await shows(page, "3. a1");
  await has(page, "1.b2 2.a1 (2.b1 3.a1) 3.c3");

  await page.reload();
  await shows(page, "3. a1");
  assert.deepEqual(await pieces(page), ["b2", "b1", "a1"]);
  await press(page, "Make main line");
  await has(page, "1.b2 2.b1 (2.a1 3.c3) 3.a1");
  await audit(page, "analysis-variations");
  await page.keyboard.press("ArrowDown");
  await shows(page, "2. a1");
  await page.getByRole("button", { name: "Delete move" }).dblclick();
  await has(page, "1.b2 2.b1 3.a1");
  await page.reload();
  await press(page, "Undo");
  await press(page, "Undo");
  await has(page, "1.b2 2.a1 (2.b1 3.a1) 3.c3");
  await page.keyboard.press("Control+y");
  await has(page, "1.b2 2.b1 (2.a1 3.c3) 3.a1");
  await step(page, "2. a1").click();
  await press(page, "New board");
  await press(page, "Start from an empty board");
  await sees(page, "Save your changes?");
  await press(page, "Cancel");
  await press(page, "Close");

  await follow(page, "Learn");
  await sees(page, "Drill 1 of");
  await page.goBack();
  await shows(page, "2. a1");
  await has(page, "1.b2 2.b1 (2.a1 3.c3) 3.a1");

  const friend = await rig.visitor(page.url(), phone);
  await shows(friend, "2. a1");
  await has(friend, "1.b2 2.a1 3.c3");

  // As the last release kept it, in the tab.
  const [centre, corner] = [
    { row: 1, col: 1 },
    { row: 0, col: 0 },
  ];
  const branches = [centre, corner].map((each) => ({ cell: each, next: [] }));
  const trees = [{ rules: { width: 3, height: 3, k: 3 }, branches, line: [corner], ply: 1 }];
  await friend.evaluate(
    (old) => sessionStorage.setItem("inarow:/:analyses", old),
    JSON.stringify({ trees }),
  );
  await friend.goto(`${rig.url}analyse`);
  await has(friend, "1.b2 (1.a3)");

  const later = await tab(page.context(), `${rig.url}analyse?game=connect4`);
  await page.close();
  await press(later, "New board");
  await press(later, /^Tic-tac-toe ·/);
  await has(later, "1.b2 2.b1 (2.a1 3.c3) 3.a1");
});

scenario("proofs and estimates differ, and a line is played to its end", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor(`${rig.url}analyse?game=tictactoe&moves=b2`);
  await sees(page, "Settled");
  // Against the centre, a corner draws and an edge loses.
  for (const corner of ["a1", "a3", "c1", "c3"])
    await cell(page, `${corner}, free, draw`).waitFor();
  for (const edge of ["a2", "b1", "b3", "c2"])
    await cell(page, `${edge}, free, loss in 3`).waitFor();
  await page.getByRole("button", { name: /^b1 loss in 3/ }).click();
  await shows(page, "2. b1");
  await press(page, "The last move");
  await sees(page, "X wins");
  assert.equal((await pieces(page)).length, 7);
  assert.ok((await page.locator("[aria-label*='winning line']").count()) >= 3);
  assert.equal(await page.locator(".playable, .lines li").count(), 0);

  const dark = { ...phone, colorScheme: "dark" };
  const other = await rig.visitor(`${rig.url}analyse?game=gomoku&moves=h8-h9`, dark);
  await other
    .getByRole("button", { name: /about \d+%/ })
    .first()
    .waitFor();
  assert.equal(await other.locator(".candidates .guess circle").count(), 5);
  assert.equal(await other.locator(".candidates rect").count(), 0);
  await audit(other, "phone-analysis");
  await other.getByRole("button", { name: "Deeper", disabled: false }).click();
  await sees(other, "Searching…");
  await press(other, "The previous move");
  await other
    .getByRole("button", { name: /about \d+%/ })
    .first()
    .waitFor();
  assert.equal(await other.locator(".trouble").count(), 0);
});

scenario(
  "Connect Four has values from the empty board, and its puzzles take a column",
  async (rig) => {
    await rig.serve("--house");
    const page = await rig.visitor(`${rig.url}analyse?game=connect4`);
    await page.getByRole("button", { name: /^column 4 win in 21/ }).waitFor();
    await move(page, "column 1");
    await page.getByRole("button", { name: /^column 4 win in 20/ }).waitFor();
    await audit(page, "analysis-connect4");
    await follow(page, "Puzzles");
    await select(page, "Puzzles of", "Connect Four");
    await press(page, "Show the first move");
    await page.locator("[aria-label$=recommended]").click();
    await sees(page, "You have solved 1 of");
  },
);

scenario("a bad link and a forbidden move are refused with the cause", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor();
  for (const [query, cause] of [
    ["game=chess", "“chess” is not the name of a game"],
    ["moves=h8", "It names no game"],
    ["game=gomoku&moves=h8-h", "Move 2, “h”, cannot be read"],
    ["game=gomoku&moves=h8&move=2", "move “2”, but has only 1"],
    ["game=gomoku&moves=h8-h8", /taken/],
    ["game=tictactoe&moves=d1", /off the board|outside|not on the board/],
    ["game=connect4&moves=1-1-1-1-1-1-1", /full/],
    ["game=tictactoe&moves=a1-b1-a2-b2-a3-b3", /over/],
    ["game=99x9x5", /20/],
  ]) {
    await page.goto(`${rig.url}analyse?${query}`);
    await sees(page, "This link leads to no position");
    await sees(page, cause);
  }
  await follow(page, "Go to the analysis board");
  await sees(page, "Red to move");

  await page.goto(`${rig.url}analyse?game=renju&moves=f8-e9-g8-j5-h7-j9-h6-f5`);
  await cell(page, "h8, free, forbidden").waitFor();
  await move(page, "h8");
  await sees(page, "double three");
  assert.equal((await pieces(page)).length, 8);
});

scenario("notes are shown, written and saved, and a bad file changes nothing", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor(`${rig.url}analyse?game=connect4`, phone);
  const head = "GM[4]SZ[15]RU[4]PB[Anna Müller]PW[Bo]DT[2026-11-02]EV[Club night]RE[B+R]XY[odd]";
  await open(
    page,
    "a.sgf",
    `(;${head};B[hh](;W[hg];B[ig]C[<b>Sure</b>]TR[ig]LB[gi:A])(;W[aa]BM[2]))`,
  );
  await sees(page, /Anna Müller.+Bo/);
  await sees(page, /Black won.+Club night.+2026-11-02/);
  const comment = page.getByLabel("Comment");
  await becomes(() => comment.inputValue(), "<b>Sure</b>");
  await cell(page, "g7, free, label A").waitFor();
  await cell(page, "i9, Black").and(page.locator("[aria-label*=triangle]")).waitFor();
  await comment.press("End");
  await comment.pressSequentially(" [x]");
  await comment.press("ArrowLeft");
  await select(page, "Put on the board", "label");
  await cell(page, "h8,").tap();
  await cell(page, "h8, Black, move 1, label B").waitFor();
  await audit(page, "phone-notes");

  await open(page, "twice.sgf", "(;GM[4]SZ[15]RU[0];B[hh]\n;W[hh])");
  await sees(page, /twice.sgf.+ cannot be opened\. .*taken\. See line 2/);
  await has(page, "1.h8 2.h9 (2.a15) 3.i9");
  await open(page, "list.txt", "h8 i9");
  await sees(page, "Save your changes?");
  const sgf = await saved(page, "a.sgf");
  for (const property of head.match(/\w+\[.*?]/g)) assert.ok(sgf.includes(property), property);
  const moves = String.raw`;B[hh](;W[hg];B[ig]C[<b>Sure</b> [x\]]LB[hh:B][gi:A]TR[ig])(;W[aa]BM[2]))`;
  assert.equal(sgf.slice(sgf.indexOf(";B[")), moves);
  await sees(page, "so these are assumed: Renju");
  await press(page, "Change the rules");
  await select(page, /^Game/, "Gomoku");
  await press(page, "Open it with these rules");
  await sees(page, "so these are assumed: Gomoku");
  await has(page, "1.h8 2.i9");

  await press(page, "Paste a game");
  await page.getByRole("dialog").getByRole("textbox").fill("https://solver.example/?pos=414");
  await press(page, "Open it");
  await has(page, "1.4 2.1 3.4");
});

scenario(
  "marks are drawn and cleared, and text is read in the encoding that is chosen",
  async (rig) => {
    await rig.serve("--house");
    const page = await rig.visitor(`${rig.url}analyse?game=gomoku`, phone);
    const comment = page.getByLabel("Comment");
    const says = (text) => becomes(() => comment.inputValue(), text);
    const bytes = (text) => Buffer.from(text, "latin1");
    await open(
      page,
      "a.lib",
      bytes(`\xffRenLib\xff\x03\x00${"\xff".repeat(10)}\x78\x48\xc4\xe0\0\0`),
    );
    await sees(page, "Some of the file’s text cannot be read");
    await select(page, "Encoding", "CP1251 · Russian");
    await says("Да");
    await page.getByText("Choose its encoding").waitFor({ state: "detached" });
    await page.reload();
    await select(page, "Encoding", "GBK · Simplified Chinese");
    await says("泥");

    // The second byte of this character is a backslash, which would hide the bracket after it.
    await open(page, "b.sgf", bytes("(;GM[4]SZ[15]RU[0];B[hh]C[\x95\x5c])"));
    await sees(page, /b.sgf.+ cannot be opened/);
    await select(page, "Encoding", "Shift_JIS · Japanese");
    await says("表");

    await press(page, "Paste a game");
    const pasted = "(;GM[4]CA[GBK]SZ[15]RU[0];B[hh]C[黑胜]CR[aa:ab]LB[cc:<i>x</i>])";
    await page.getByRole("dialog").getByRole("textbox").fill(pasted);
    await press(page, "Open it");
    await says("黑胜");
    const drawn = (shapes, labels) =>
      becomes(async () => {
        const notes = page.locator("svg .notes");
        return [
          await notes.locator(".casing").count(),
          await notes.locator("text").allTextContents(),
        ];
      }, [shapes, labels]);
    await drawn(2, ["<i>…"]);
    await select(page, "Put on the board", "circle");
    await cell(page, "a15, free, circle").tap();
    await drawn(1, ["<i>…"]);
    await cell(page, "c13, free, label <i>x</i>").tap();
    await drawn(2, []);
    await press(page, "The previous move");
    await drawn(0, []);
    await press(page, "Undo");
    await drawn(1, ["<i>…"]);
    assert.match(await saved(page), /;B\[hh]C\[黑胜]CR\[ab]LB\[cc:<i>x<\/i>]\)$/);
  },
);

scenario(
  "a board outlasts another tab's discarding it, and opens when storage is full",
  async (rig) => {
    await rig.serve("--house");
    const page = await rig.visitor(`${rig.url}analyse?game=tictactoe&moves=b2`);
    const says = (each, text) => becomes(() => each.getByLabel("Comment").inputValue(), text);
    await page.getByLabel("Comment").fill("Mine");
    await move(page, "a1");
    await shows(page, "2. a1");
    const other = await tab(page.context(), page.url());
    await press(other, "The previous move");
    await says(other, "Mine");
    await press(other, "New board");
    await press(other, "Start from an empty board");
    await press(other, "Discard the changes");
    await sees(other, "Play moves for both sides");
    await other.close();
    // Under test every tab is always visible. The read waits for the write that coming back causes.
    await page.evaluate(async () => {
      document.dispatchEvent(new Event("visibilitychange"));
      const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
      const { target } = await done(indexedDB.open("inarow:/:analyses"));
      await done(target.result.transaction("boards").objectStore("boards").count());
    });
    await page.reload();
    await press(page, "The previous move");
    await says(page, "Mine");

    await page.addInitScript(() => {
      IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
    });
    await page.reload();
    await sees(page, "This browser cannot keep the board");
    await says(page, "Mine");
  },
);

scenario("a large file's games are listed and explored, through a restart", async (rig) => {
  const options = ["--house", "--max-file-bytes", "262144"];
  await rig.serve(...options);
  const page = await rig.visitor(`${rig.url}analyse?game=gomoku`);
  await page.setViewportSize({ width: 390, height: 720 });
  await page.evaluate(() => {
    const { arrayBuffer } = Blob.prototype;
    Blob.prototype.arrayBuffer = function () {
      return this.size < 262_144 ? arrayBuffer.call(this) : Promise.reject(new Error("Read whole"));
    };
  });
  await open(page, "large.sgf", " ".repeat(300_000));
  await sees(page, /files of up to 0.25 MiB.+inarow web/);
  const scrolled = () => page.locator(".panes").evaluate((panes) => panes.scrollTop > 0);
  await becomes(scrolled, true);
  const game = (black, result, moves) =>
    `(;GM[4]SZ[15]RU[0]PB[${black}]PW[Di]RE[${result}]${moves})\n`;
  const long = "word ".repeat(30_000);
  // The first two open alike, but for a turn of the board.
  const games = [
    game("Ann", "B+R", ";B[hh];W[hg]"),
    game("Bo", "W+R", `;B[hh];W[ih]C[${long}]`),
    game("Bo", "0", ";B[hh];W[ig]"),
  ];
  await open(page, "club.sgf", games.join(""));
  await cell(page, "h8, free, label 3").waitFor();
  await becomes(scrolled, false);
  await press(page, "h8 3 games scored 50%");
  await page.getByRole("button", { name: /^(h9|i8|h7|g8) 2 games scored 50%/ }).waitFor();

  await rig.server.kill();
  await rig.serve(...options);
  await page.reload();
  await press(page, "Choose from 3 games");
  await page.getByLabel("Player").fill("bo");
  await page.getByRole("dialog").getByText("2 games").waitFor();
  await select(page, "Result", "White won");
  await page.getByRole("dialog").getByText("1 game", { exact: true }).waitFor();
  await audit(page, "file-games");
  await rig.server.kill();
  await rig.serve(...options);
  await press(page, /Bo.+Di/);
  await has(page, "1.h8 2.i8");
  assert.ok((await saved(page, "inarow-gomoku.sgf")).includes(`;W[ih]C[${long}]`));
});

scenario("a file that a server's frames cannot hold is given up", async (rig) => {
  await rig.serve("--house", "--max-frame-bytes", "4096");
  const page = await rig.visitor(`${rig.url}analyse?game=tictactoe`);
  await open(page, "game.txt", "b2".padEnd(5000));
  await sees(page, "too large for this server");
  await move(page, "a1");
  await shows(page, "1. a1");
});

scenario("the computer plays on from a position, and that game is analysed", async (rig) => {
  await rig.serve("--house");
  // X has two threats, so any defence loses.
  const page = await rig.visitor(`${rig.url}analyse?game=tictactoe&moves=b2-b1-a1-c3-a3`);
  await press(page, "Play the computer from here");
  await select(page, "You play", "X");
  await page.getByRole("dialog").getByText("10", { exact: true }).click();
  await audit(page, "play-from-here");
  await press(page, "Play level 10");
  await sees(page, "computer-10");
  await sees(page, "Your turn");
  const played = await pieces(page);
  assert.deepEqual(played.slice(0, 5), ["b2", "b1", "a1", "c3", "a3"]);
  await move(page, played[5] === "a2" ? "c1" : "a2");
  await sees(page, "You win!");

  await press(page, "The previous move");
  await page.locator(".panel").getByRole("link", { name: "Analyse" }).click();
  await shows(page, `6. ${played[5]}`);
  assert.equal(await page.locator(".tree button").count(), 7);
  await page.getByRole("button", { name: /win in 1/ }).waitFor();
});

scenario("without the computer, the board and the puzzles say so", async (rig) => {
  await rig.serve();
  const page = await rig.visitor(rig.url, phone);
  for (const section of ["Analyse", "Puzzles"]) {
    await browse(page, section);
    await sees(page, "The computer is not on this server");
  }
});
