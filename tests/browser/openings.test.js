// Renju's opening rules, on a phone.
import assert from "node:assert/strict";

import {
  audit,
  becomes,
  cell,
  choose,
  inviteTo,
  openPane,
  phone,
  pieces,
  press,
  scenario,
  sees,
  select,
} from "./rig.js";

const screen = { ...phone, viewport: { width: 390, height: 720 } };
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function tap(page, ...names) {
  await page.locator(".playable").waitFor();
  for (const name of names) await cell(page, `${name},`).tap();
}

/** On a phone's small cells, the first tap aims. */
async function place(page, ...names) {
  for (const name of names) {
    await tap(page, name, name);
    await page.locator(".moves ol").getByText(name, { exact: true }).waitFor({ state: "attached" });
  }
}

/** The cells that are numbered as offers, in the order of their numbers. */
async function offers(page) {
  const labels = await page
    .locator("[role=gridcell][aria-label*=', offer ']")
    .evaluateAll((cells) => cells.map((each) => each.getAttribute("aria-label")));
  const number = (label) => Number(/, offer (\d+)/.exec(label)[1]);
  return labels.sort((one, next) => number(one) - number(next)).map((label) => label.split(",")[0]);
}

const cellsInSquare = (page) =>
  page.locator("[role=gridcell]:not([aria-label*='outside the square'])").count();

/** The step says `text`, its words and buttons need no scrolling, and the board has not moved. */
async function step(page, text, picture) {
  await sees(page, text);
  const [board, status] = await Promise.all(
    [".board", ".status"].map((part) =>
      page.locator(part).evaluate((element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return { top: top + scrollY, bottom: bottom + scrollY };
      }),
    ),
  );
  if (picture) await audit(page, picture);
  assert.deepEqual(board, (page.firstBoard ??= board));
  assert.ok(status.bottom <= screen.viewport.height, `“${text}” ends at ${status.bottom} px`);
}

/** Two phones in a game that ann opens. */
async function pair(rig, opening) {
  await rig.serve();
  const [ann, bo] = [await rig.named("ann", screen), await rig.named("bo", screen)];
  await choose(ann, "Renju");
  await select(ann, "Opening", opening);
  await inviteTo(ann, bo);
  return [ann, bo];
}

scenario("Soosyrv-8: a phone plays the terminal", async (rig) => {
  const words = ["--listen", "127.0.0.1:0", "--name", "ann", "--game", "renju+soosyrv"];
  const ann = rig.start("inarow", "host", ...words);
  const page = await rig.visitor(await ann.printed(/(http:\/\/\S+\/join\/\S+)/), screen);
  await sees(page, "Renju, Soosyrv-8");
  await press(page, "Accept and play");
  await step(
    page,
    "They place a piece for Black. It goes on the marked centre. 2 more pieces follow.",
  );
  ann.type("h8\nh9\ni9");
  await step(page, "To play on as White, tap the board.", "soosyrv-swap");
  await sees(page, "D4 Kagetsu");
  await place(page, "i8");
  await step(page, "How many offers?", "soosyrv-count");
  await becomes(() => page.locator(".options button").count(), 8);
  await button(page, "3").tap();
  await step(
    page,
    "They may take White, or play on as Black. Black will have to offer 3 fifth moves.",
  );
  ann.type("swap");
  await step(page, "Offer 3 fifth moves");

  // The four stones are a square, which its diagonals mirror.
  await tap(page, "g9", "h10");
  await step(page, "h10 repeats g9", "soosyrv-repeat");
  await tap(page, "k5", "g7", "c3");
  await step(page, "That is enough offers.");
  await page.reload();
  await cell(page, "g7, free, offer 3").waitFor();
  await tap(page, "k5", "j7");
  await becomes(() => offers(page), ["g9", "g7", "j7"]);
  await step(page, "Send 3 offers", "soosyrv-offers");
  await press(page, "Send 3 offers");
  await step(page, /ann. keeps one offer/);
  await ann.printed(/g9 g7 j7/);
  ann.type("g7\nj10");
  await step(page, "You play Black.");
  await becomes(() => pieces(page), ["h8", "h9", "i9", "i8", "g7", "j10"]);
  await becomes(() => offers(page), []);

  ann.type("resign");
  await sees(page, "You win!");
  await openPane(page, "Moves");
  await sees(
    page,
    "swapped colours once. The number of offers was set at 3. Offers: g9, g7 (kept), j7.",
  );
});

scenario("RIF: the squares, an offer that is made already, and the replay", async (rig) => {
  const [ann, bo] = await pair(rig, "RIF");
  const watcher = await rig.visitor(ann.url(), screen);
  await step(watcher, /bo. chooses a colour afterwards/);
  await step(bo, "You choose a colour afterwards");
  await step(ann, "It goes on the marked centre");
  await becomes(() => cellsInSquare(ann), 1);
  await place(ann, "h8");
  await tap(ann, "h10");
  await step(ann, "That stone must be in the central 3×3 square.", "rif-square");
  await becomes(() => cellsInSquare(watcher), 9);
  await place(ann, "h9", "h7");
  await press(bo, "Take Black");
  await step(ann, "You play White. Black will have to offer 2 fifth moves.");
  await place(ann, "h6");
  await step(bo, "Offer 2 fifth moves");

  const terminal = await rig.client(bo, ["renju", "rif"]);
  const { id: gameId, revision } = await terminal.event("game");
  const g9 = { row: 6, col: 6 };
  await terminal.ask({ move: { gameId, revision, choice: "CHOICE_OFFER", offers: [g9] } });
  await step(watcher, "1 of 2 made.");
  await sees(bo, "1 of 2 marked");
  await tap(bo, "g9");
  await sees(bo, "g9 has been offered already.");
  await tap(bo, "i6");
  await sees(bo, "i6 repeats g9");
  await cell(bo, "j7,").dblclick();
  await press(bo, "Send 2 offers");
  await step(ann, "Keep one offer", "rif-keep");
  await becomes(() => offers(watcher), ["g9", "j7"]);
  await tap(ann, "a1");
  await sees(ann, "The fifth stone must be one of the numbered offers.");
  await tap(ann, "j7");
  await cell(watcher, "j7, Black, move 5").waitFor();
  await step(ann, "You play White.");

  await press(bo, "Resign");
  await press(bo, "Yes, resign");
  await sees(watcher, /ann. wins/);
  await rig.server.kill();
  await rig.serve();
  await watcher.reload();
  await openPane(watcher, "Moves");
  await sees(watcher, /ann. opened. The players swapped colours once. Offers: g9, j7 \(kept\)/);
  await press(watcher, "Show the offers");
  await cell(watcher, "j7, free, offer 2").waitFor();
  await sees(watcher, "D8 Shogetsu");
  await audit(watcher, "rif-replay");
  await press(watcher, "The first move");
  await watcher.getByText("D8 Shogetsu").waitFor({ state: "hidden" });
});

scenario("Yamaguchi: by keyboard, with a takeback and twelve offers to keep", async (rig) => {
  const [ann, bo] = await pair(rig, "Yamaguchi");
  await place(ann, "h8", "i9", "j10");
  await step(ann, "How many offers?", "yamaguchi-count");
  await step(bo, /ann. names a number/);
  await button(ann, "2").tap();
  await step(bo, "Black will have to offer 2 fifth moves.", "yamaguchi-swap");
  await openPane(bo, "Moves");
  await sees(bo, "The number of offers was set at 2.");
  await openPane(bo, "Game");
  await press(ann, "Take back");
  await press(bo, "Accept the takeback");
  await bo.locator(".chosen").waitFor({ state: "detached" });
  await step(ann, "How many offers?");
  await ann.locator(".options [aria-disabled=false]").getByText("12").press("Enter");
  await place(bo, "i7");

  await step(ann, "Offer 12 fifth moves");
  await ann.keyboard.press("Shift+Tab");
  await becomes(() => ann.locator(":focus").getAttribute("role"), "gridcell");
  await cell(ann, "a2,").focus();
  for (let marked = 0; marked < 12; ++marked) {
    await ann.keyboard.press("ArrowRight");
    await ann.keyboard.press("Enter");
  }
  await press(ann, "Send 12 offers");
  await step(bo, "Keep one offer", "yamaguchi-keep");
  await press(bo, "Keep offer 12 m2");
  await cell(ann, "m2, Black, move 5").waitFor();

  await press(ann, "Take back");
  await press(bo, "Accept the takeback");
  await step(ann, "0 of 12 marked");
  await becomes(() => offers(bo), []);
});

scenario("Taraguchi-10: a swap, a fifth stone or ten offers", async (rig) => {
  const [ann, bo] = await pair(rig, "Taraguchi-10");
  await place(ann, "h8");
  await step(bo, "To play on as White, tap in the marked square.");
  await button(bo, "Take Black").dblclick({ delay: 100 });
  await place(ann, "i9");
  assert.equal(await ann.locator(".offer").count(), 0);
  await place(bo, "j10");
  await place(ann, "i7");
  await step(bo, "tap in the marked square. Or offer fifth moves", "taraguchi-choice");
  await becomes(() => cellsInSquare(bo), 81);
  await press(bo, "Offer 10 moves");
  await tap(bo, "a1");
  await step(bo, "1 of 10 marked", "taraguchi-offers");
  await press(bo, "Choose again");
  await place(bo, "g7");
  await step(ann, "Take Black");

  await press(bo, "Take back");
  await press(ann, "Accept the takeback");
  await press(bo, "Offer 10 moves");
  const ten = [..."abcdefghij"].map((column) => `${column}3`);
  await tap(bo, ...ten);
  await press(bo, "Send 10 offers");
  await step(ann, "Keep one offer");
  await becomes(() => offers(ann), ten);
  // These are neighbours, so a tap only aims.
  await tap(ann, "d3");
  await button(ann, "Keep d3").tap();
  await cell(bo, "d3, Black, move 5").waitFor();
  assert.equal(await bo.locator(".notice").count(), 0);
});

scenario("a form offers the opening rules of its game, and suggests one", async (rig) => {
  await rig.serve();
  const page = await rig.named("ann", screen);
  const listed = () => page.getByLabel("Opening").last().locator("option").allTextContents();
  await choose(page, "Renju");
  await audit(page, "suggested-opening");
  await press(page, "Use Soosyrv-8");
  await sees(page, "up to eight fifth moves");
  const renjus = ["RIF", "Yamaguchi", "Soosyrv-8", "Taraguchi-10"];
  await becomes(() => listed(), ["Free", ...renjus, "Pie rule", "Swap2"]);
  const room = await page
    .getByLabel("Opening")
    .last()
    .evaluate((box) => {
      const given = box.offsetWidth;
      box.style.width = "max-content";
      const spare = given - box.offsetWidth;
      box.style.width = "";
      return spare;
    });
  assert.ok(room >= 0, `the longest name is clipped by ${-room} px`);
  await choose(page, "Gomoku");
  await becomes(() => listed(), ["Free", "Pie rule", "Swap2"]);
  await press(page, "Make a link");
  await sees(page, "Gomoku · no clock");

  await page.goto(`${rig.url}tournaments`);
  await press(page, "New tournament");
  await page.getByRole("combobox", { name: "Game", exact: true }).selectOption("renju");
  await select(page, "Opening", "Taraguchi-10");
  await press(page, "Create it");
  await sees(page, "Renju, Taraguchi-10");
  await page.goto(`${rig.url}leaderboards/renju+taraguchi`);
  await sees(page, "Nobody has finished a public game of this yet.");
});

scenario("hints lead through an opening against the computer", async (rig) => {
  await rig.serve("--house");
  const page = await rig.named("ann", screen);
  await choose(page, "Renju");
  await select(page, "Opening", "Yamaguchi");
  await select(page, "First move", "Mine");
  await select(page, "Other levels", "Easy");
  await press(page, "Play Easy");
  const followed = new Set();
  while (!followed.has("Offer") && !followed.has("Keep")) {
    await page.locator(".status.yours").waitFor();
    await press(page, "Hint");
    const advice = page.locator("p.advice");
    const [, verb, what] = /^(\w+) (?:the number )?(.*?)\./.exec(await advice.textContent());
    if (verb !== "Play") {
      const { y, height } = await page.locator(".options .hinted").boundingBox();
      assert.ok(y + height <= screen.viewport.height, `${verb} is hinted below the screen`);
      await audit(page, `hint-${verb}`);
    }
    if (verb === "Name") {
      await becomes(async () => (await page.locator(".hinted").textContent()).trim(), what);
      await button(page, what).tap();
    } else if (verb !== "Offer") await place(page, what);
    else {
      await press(page, "Mark these offers");
      await becomes(() => offers(page), what.split(/, | and /));
      await press(page, /^Send .*offer/);
    }
    await advice.waitFor({ state: "detached" });
    followed.add(verb);
  }
  assert.ok(followed.has("Name"));
});

scenario("hinted offers are marked without scrolling, and a review names colours", async (rig) => {
  await rig.serve("--house");
  const page = await rig.named("ann", screen);
  await choose(page, "Renju");
  await select(page, "Opening", "RIF");
  await select(page, "First move", "Theirs");
  await select(page, "Other levels", "Easy");
  await press(page, "Play Easy");
  await press(page, "Take Black");
  await step(page, "0 of 2 marked");
  await press(page, "Hint");
  await page.locator(".status .hinted").getByText("Mark these offers").waitFor();
  await step(page, "Mark these offers", "hinted-offers");
  await button(page, "Mark these offers").dblclick({ delay: 100 });
  await step(page, "Send 2 offers");
  await becomes(async () => (await offers(page)).length, 2);

  await press(page, "Resign");
  await press(page, "Yes, resign");
  await press(page, "Review");
  await page.locator(".review").waitFor();
  await page.locator(".moves li button").nth(1).click();
  await sees(page, /is part of the opening\. White/);
});

scenario("the analysis board names the opening, and lists the best fifth moves", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor(`${rig.url}analyse?game=renju&moves=h8-h9-i9-i8`, screen);
  await sees(page, "D4 Kagetsu");
  await select(page, "How many fifth moves", "Best 12");
  await page.locator(".lines li").nth(11).waitFor();
  await audit(page, "fifth-moves");
  await press(page, "The previous move");
  await page.getByLabel("How many fifth moves").waitFor({ state: "detached" });
});
