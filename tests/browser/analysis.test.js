import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  alternate,
  audit,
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

scenario("variations are made, ordered and deleted, and outlast a reload", async (rig) => {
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
  assert.equal(await written(page), "1.b2 2.a1 (2.b1 3.a1) 3.c3");

  await page.reload();
  await shows(page, "3. a1");
  assert.deepEqual(await pieces(page), ["b2", "b1", "a1"]);
  await press(page, "Make main line");
  assert.equal(await written(page), "1.b2 2.b1 (2.a1 3.c3) 3.a1");
  await audit(page, "analysis-variations");
  await page.keyboard.press("ArrowDown");
  await shows(page, "2. a1");
  await press(page, "Delete move");
  assert.equal(await written(page), "1.b2 2.b1 3.a1");
  await press(page, "Undo");
  assert.equal(await written(page), "1.b2 2.b1 (2.a1 3.c3) 3.a1");

  await follow(page, "Learn");
  await sees(page, "Drill 1 of");
  await page.goBack();
  await shows(page, "2. a1");
  assert.equal(await written(page), "1.b2 2.b1 (2.a1 3.c3) 3.a1");

  const friend = await rig.visitor(page.url(), phone);
  await shows(friend, "2. a1");
  assert.equal(await written(friend), "1.b2 2.a1 3.c3");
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

scenario("variations go through SGF, and a bad file changes nothing", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor(`${rig.url}analyse?game=connect4`);
  await open(page, "game.sgf", "(;GM[4]SZ[15];B[hh](;W[hg];B[ig])(;W[aa]))");
  await shows(page, "3. i9");
  await move(page, "o1");
  await shows(page, "4. o1");
  const tree = "1.h8 2.h9 (2.a15) 3.i9 4.o1";
  assert.equal(await written(page), tree);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save as SGF")]);
  const sgf = readFileSync(await file.path(), "utf8");
  assert.match(sgf.replaceAll(/\s/g, ""), /;B\[hh\]\(;W\[hg\];B\[ig\];W\[oo\]\)\(;W\[aa\]\)\)$/);

  await open(page, "large.sgf", " ".repeat(65_536));
  await sees(page, "It has 64 KiB, and the most is 63 KiB");
  await open(page, "twice.sgf", "(;GM[4]SZ[15];B[hh];W[hh])");
  await sees(page, /twice.sgf.+ cannot be opened\. .*taken/);
  assert.equal(await written(page), tree);
  await open(page, "largest.sgf", "(;GM[4]SZ[15];B[aa])".padEnd(63 * 1024));
  await shows(page, "1. a15");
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
