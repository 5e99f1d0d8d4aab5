// A game's page on a phone: its layout, bad networks, double taps, and its links.
import assert from "node:assert/strict";

import { startRelay } from "./relay.js";
import {
  alternate,
  audit,
  becomes,
  cell,
  choose,
  inviteTo,
  move,
  openPane,
  phone,
  pieces,
  press,
  resize,
  scenario,
  sees,
  tab,
  tictactoe,
} from "./rig.js";

const sizes = [
  { width: 320, height: 568 },
  { width: 740, height: 340 },
  { width: 390, height: 720 },
];
const screen = { ...phone, viewport: sizes[2], deviceScaleFactor: 1 };
const button = (name) => `button:text-is("${name}")`;

/** Runs in a page. Whether it is wholly in the window, with nothing over it. */
function isInFullView(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const spots = [left + 6, right - 6].flatMap((x) => [top + 6, bottom - 6].map((y) => [x, y]));
  return spots.every((spot) => element.contains(document.elementFromPoint(...spot)));
}

const isInView = (page, part, where) =>
  becomes(() => page.locator(part).evaluate(isInFullView), true, `${part} is hidden: ${where}`);

/** At each size, these are in full view with the board, which is where it was. */
async function fits(page, name, ...parts) {
  for (const size of sizes) {
    const where = `${name} at ${size.width}x${size.height}`;
    await resize(page, size);
    for (const part of parts) await page.locator(part).waitFor();
    if (process.env.INAROW_SCREENSHOTS)
      await page.screenshot({ path: `${process.env.INAROW_SCREENSHOTS}/${where}.png` });
    for (const part of [".board", ".seat.far", ".seat.near", ".status", ...parts])
      await isInView(page, part, where);
    const spare = () => page.evaluate(() => document.documentElement.scrollHeight - innerHeight);
    await becomes(spare, 0, `the page scrolls: ${where}`);
    const board = await page.locator(".board").boundingBox();
    page.boards ??= {};
    assert.deepEqual(board, (page.boards[page.url().split("?")[0] + size.width] ??= board), where);
  }
}

/** The page's player moves first against a bare client. */
async function start(rig, page, rival, ruleset, clock = { baseMs: 600_000 }) {
  page.client ??= await rig.client(page, ["gravity", "renju", "yamaguchi"]);
  const settings = { ruleset, clock };
  await page.client.want("invite", { settings, side: "SIDE_A" });
  let opened;
  while (!opened?.code) opened = await page.client.event("seekOpened");
  await rival.want("accept", { code: opened.code });
  const { id } = await rival.event("game");
  await page.goto(new URL(`/games/${id}`, page.url()).href);
  return id;
}

async function say(page, text) {
  await page.getByLabel("A message").fill(text);
  await page.keyboard.press("Enter");
}

const lines = (page) => page.locator("[role=log] p").allTextContents();

scenario(
  "the board, the clocks and the words fit a phone, and the board stands still",
  async (rig) => {
    await rig.serve();
    const page = await rig.named("kind-marten-35", screen);
    const rival = await rig.client("bold-lark-67", ["gravity", "renju", "yamaguchi"]);
    const games = {
      tictactoe: [tictactoe, "b2"],
      connect4: [{ width: 7, height: 6, k: 4, gravity: true }, "column 4"],
      gomoku: [{ width: 15, height: 15, k: 5 }, "h8"],
    };
    for (const [name, [ruleset, first]] of Object.entries(games)) {
      const gameId = await start(rig, page, rival, ruleset);
      await move(page, first);
      await rival.event("moved");
      await rival.ask({ move: { gameId, revision: 1, cell: { row: ruleset.height - 1, col: 0 } } });
      await rival.ask({ say: { gameId, text: "Good luck, and have fun" } });
      await fits(page, name, button("Resign"), ".glimpse.news", ".near .clock", ".far .clock");
      if (name === "gomoku") {
        await cell(page, "a1,").tap();
        await sees(page, "a1 is taken.");
        await audit(page, "phone-table");
        await rival.ask({ makeOffer: { gameId, kind: "OFFER_KIND_DRAW" } });
        await fits(page, "an offer", ".offer .primary");
        await press(page, "Decline");
        await press(page, "Good luck");
        await fits(page, "chat", ".chat input", ".chat p:last-child");
        // The keyboard leaves this much.
        await page.getByLabel("A message").focus();
        await page.setViewportSize({ width: 390, height: 420 });
        await page.locator(".typing").waitFor();
        for (const part of [".board", ".near .clock", ".chat input", ".chat p:last-child"])
          await isInView(page, part, "with the keyboard");
        await page.setViewportSize(sizes[2]);
        await openPane(page, "Game");
      }
      await rival.ask({ resign: { gameId } });
      await fits(page, `${name} won`, button("Rematch"), button("Review"));
    }
    await start(rig, page, rival, { width: 15, height: 15, k: 5, renju: true, yamaguchi: true });
    await fits(page, "an opening", ".detail", button("Resign"));
    await alternate([page, page], ["h8", "i9", "j10"]);
    await fits(page, "twelve choices", ".detail", ".options");
  },
);

/**
 * Runs in a page. The times from the next click until the status says each text. They are counted
 * in ticks, which a busy machine holds up as it does the page's own timers.
 */
function timeStatus(texts) {
  let ms = 0;
  const count = () => setInterval(() => (ms += 50), 50);
  addEventListener("click", count, { once: true, capture: true });
  const said = (text) =>
    new Promise((done) => {
      const status = document.querySelector(".status");
      const look = () => status.textContent.includes(text) && done(ms);
      new MutationObserver(look).observe(status, {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
  window.times = Promise.all(texts.map(said));
}

/** Runs in a page. Notes the longest that it has had to wait for a word from the server. */
function timeAnswers() {
  const { send } = WebSocket.prototype;
  window.slowestMs = 0;
  WebSocket.prototype.send = function (bytes) {
    const from = performance.now();
    const note = () => (window.slowestMs = Math.max(window.slowestMs, performance.now() - from));
    this.addEventListener("message", note, { once: true });
    send.call(this, bytes);
  };
}

/** Ann, behind a relay, has played h8 against a bare client. */
async function behindRelay(rig) {
  await rig.serve();
  const relay = await startRelay(rig);
  const ann = await rig.named("ann", {}, relay.url);
  const bo = await rig.client("bo");
  const gameId = await start(rig, ann, bo, { width: 15, height: 15, k: 5 });
  await move(ann, "h8");
  await bo.event("moved");
  return { relay, ann, bo, gameId };
}

scenario(
  "a move on a dead network shows as unsent, and arrives later, with the chat",
  async (rig) => {
    const { relay, ann, bo, gameId } = await behindRelay(rig);
    await bo.ask({ move: { gameId, revision: 1, cell: { row: 0, col: 0 } } });
    await sees(ann, "Your turn");
    // The server gets this line, but the page cannot know.
    relay.isOneWay = true;
    await say(ann, "one");
    await bo.event("said");
    relay.cut();
    relay.isOneWay = false;
    await ann.evaluate(timeStatus, ["Move not sent yet", "The connection is lost"]);
    await move(ann, "i8");
    const [unsentMs, lostMs] = await ann.evaluate("times");
    assert.ok(
      unsentMs < 1000 && lostMs < 3000,
      `unsent after ${unsentMs} ms, lost after ${lostMs}`,
    );
    await cell(ann, "i8, Black, move 3, not sent yet").waitFor();
    await say(ann, "two");
    await bo.ask({ say: { gameId, text: "three" } });
    await becomes(() => lines(ann), ["ann not sent yet one", "ann not sent yet two"]);
    await audit(ann, "unsent");

    relay.mend();
    await cell(ann, "i8, Black, move 3, last move").waitFor();
    for (const text of ["three", "two"]) assert.equal((await bo.event("said")).text, text);
    await ann.locator(".unsent").first().waitFor({ state: "detached" });
    await ann.reload();
    await sees(ann, "three");
    await becomes(() => lines(ann), ["ann  one", "ann  two", "bo  three"]);
    // Another tab has only what the server has kept.
    const other = await tab(ann.context(), ann.url());
    await sees(other, "three");
    await becomes(() => lines(other), ["ann  one", "bo  three", "ann  two"]);
  },
);

scenario("a slow link is kept, and a dead one is noticed on the opponent's turn", async (rig) => {
  const { relay, ann, bo, gameId } = await behindRelay(rig);
  const { webSockets } = relay;
  await sees(ann, /bo. to move/);
  await ann.evaluate(timeAnswers);
  relay.lagMs = 750;
  await ann.evaluate(timeStatus, ["The connection is lost"]);
  for (const [col, name] of ["i8", "j8"].entries()) {
    await bo.ask({ move: { gameId, revision: 2 * col + 1, cell: { row: 0, col } } });
    await move(ann, name);
    await sees(ann, /bo. to move/);
  }
  // A busy machine can add so much to the lag that the page is right to call an answer late.
  if ((await ann.evaluate("slowestMs")) < 1750)
    assert.equal(await ann.evaluate("Promise.race([times, 'never lost'])"), "never lost");
  assert.equal(relay.webSockets, webSockets);
  relay.cut();
  await sees(ann, "The connection is lost");
});

scenario(
  "a line to someone who is away looks so, and the score stands by the names",
  async (rig) => {
    await rig.serve();
    const [ann, bo] = [await rig.named("ann"), await rig.named("bo", screen)];
    await choose(ann, "Tic-tac-toe");
    await inviteTo(ann, bo);
    await alternate([ann, bo], ["b2", "a1"]);
    const game = bo.url();
    await bo.goto("about:blank");
    await sees(ann, /bo. is disconnected/);
    await say(ann, "still there?");
    await sees(ann, "not seen yet");
    await bo.goto(game);
    await bo.locator(".glimpse.news").getByText("still there?").waitFor();
    await bo.getByRole("tab", { name: "Chat 1" }).waitFor();
    await ann.getByText("not seen yet").first().waitFor({ state: "detached" });
    await press(bo, "Resign");
    await press(bo, "Yes, resign");
    await press(ann, "Rematch");
    await bo.locator(".offer .primary").click();
    await sees(bo, "Your turn");
    await becomes(() => bo.locator(".seat .wins").allTextContents(), ["1", "0"]);
    await fits(bo, "a series", ".far .wins", ".near .wins");
  },
);

/** Two taps on one spot, `gapMs` apart by their own clock, however long `between` takes. */
async function doubleTap(page, target, between = () => {}, gapMs = 150) {
  const { x, y, width, height } = await target.boundingBox();
  const touchscreen = await page.context().newCDPSession(page);
  const now = Date.now() / 1000;
  for (const half of [0, 1]) {
    const touch = (type, touchPoints) =>
      touchscreen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints,
        timestamp: now + (gapMs / 1000) * half,
      });
    await touch("touchStart", [{ x: x + width / 2 + 5 * half, y: y + height / 2 }]);
    await touch("touchEnd", []);
    if (half === 0) await between();
  }
}

scenario("a double tap plays one disc and sends one line, but steps twice", async (rig) => {
  await rig.serve("--house");
  const page = await rig.named("ann", screen);
  const rival = await rig.client("bo");
  const settings = { ruleset: { width: 7, height: 6, k: 4, gravity: true } };
  page.client = await rig.client(page);
  await page.client.want("seek", { settings, opponent: "computer-easy", side: "SIDE_A" });
  await page.goto(`${rig.url}games/${(await page.client.event("game")).id}`);
  const answered = (plies) => page.locator(`.playable [aria-label*="move ${plies},"]`).waitFor();
  await page.locator(".playable").waitFor();
  await doubleTap(page, cell(page, "column 1,"), () => answered(2));
  // A quick tap elsewhere is meant.
  await cell(page, "column 7,").tap();
  await answered(4);
  await cell(page, "column 3,").hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  }
  await answered(6);
  const ours = (await pieces(page)).filter((_, index) => index % 2 === 0);
  assert.deepEqual(ours, ["column 1", "column 7", "column 3"]);
  await doubleTap(page, page.getByRole("button", { name: "The previous move" }));
  await page.waitForURL(/move=4/);

  const gameId = await start(rig, page, rival, tictactoe);
  await openPane(page, "Chat");
  await page.getByLabel("A message").fill("hello");
  await doubleTap(page, page.locator(button("Send")));
  await say(page, "again");
  for (const text of ["hello", "again"]) assert.equal((await rival.event("said")).text, text);
  await rival.ask({ resign: { gameId } });

  // The second half comes late, because a new game's board had to be drawn.
  await rival.want("seek", { settings, opponent: "ann" });
  await sees(page, "challenges you");
  await press(page, "Inbox");
  const isDrawn = async () => {
    const { id, yourSide } = await rival.event("game");
    if (yourSide === "SIDE_A") await rival.ask({ move: { gameId: id, cell: { col: 5 } } });
    await page.locator('.playable [aria-label^="column 7,"]').first().waitFor();
  };
  await doubleTap(page, page.locator(button("Accept")), isDrawn, 700);
  await cell(page, "column 7,").tap();
  await sees(page, /bo. to move/);
  await becomes(async () => (await pieces(page)).at(-1), "column 7");
});

scenario(
  "Back, a reload and a link all return to the move, the review and the exercise",
  async (rig) => {
    await rig.serve("--house");
    const [ann, bo] = [await rig.named("ann"), await rig.named("bo", screen)];
    await choose(ann, "Tic-tac-toe");
    await inviteTo(ann, bo);
    await alternate([ann, bo], ["b2", "b1"]);
    await press(ann, "The previous move");
    await ann.reload();
    await sees(ann, "Back to the game");
    await becomes(() => pieces(ann), ["b2"]);
    await press(ann, "Back to the game");
    await alternate([ann, bo], ["a1", "c3", "a3", "a2", "c1"]);
    await press(bo, "Review");
    await press(bo, "Next mistake");
    await fits(bo, "a review", button("Next mistake"), ".review .slip");
    const verdict = await bo.locator(".slip").textContent();
    const showsVerdict = async (page) => {
      await page.locator(".review .slip").waitFor();
      await becomes(() => page.locator(".slip").textContent(), verdict);
      await becomes(() => pieces(page), ["b2", "b1"]);
    };
    await ann.goto(bo.url());
    await showsVerdict(ann);
    await openPane(bo, "Game");
    await bo.locator(".panel").getByRole("link", { name: "Analyse" }).click();
    await sees(bo, "New board");
    await bo.goBack();
    await showsVerdict(bo);

    await press(bo, "Try again");
    await bo.reload();
    await sees(bo, "Find a better move for O");
    await ann.goto(bo.url());
    await sees(ann, "Find a better move for O");
    await bo.goBack();
    await showsVerdict(bo);
  },
);
