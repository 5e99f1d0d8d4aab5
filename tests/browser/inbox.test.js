// The header's inbox and menu, and what reaches a player wherever they are.
import assert from "node:assert/strict";

import {
  audit,
  becomes,
  browse,
  cell,
  choose,
  inviteTo,
  move,
  phone,
  press,
  resize,
  scenario,
  sees,
  select,
  skip,
  tab,
  tictactoe,
} from "./rig.js";

const small = { ...phone, viewport: { width: 320, height: 568 } };
const shows = (page, text) => page.locator(".inbox").getByText(text).waitFor();
const isEmpty = (page) => page.locator(".slot").waitFor({ state: "detached" });
const box = (page, selector) => page.locator(selector).first().boundingBox();

async function answer(page, button) {
  await press(page, "Inbox");
  await page.getByRole("dialog").getByRole("button", { name: button }).first().click();
}

/** Two friends whose first game has been called off. */
async function friends(rig) {
  await rig.serve();
  const [ann, bo] = [await rig.named("ann"), await rig.named("bo", small)];
  await choose(ann, "Tic-tac-toe");
  await inviteTo(ann, bo);
  await press(ann, "Call off");
  await sees(bo, "Called off");
  return [ann, bo];
}

/** Waits until both are at one game, which is not the one at that address. */
async function meet(pages, last) {
  for (const page of pages)
    await page.waitForURL(({ href }) => href.includes("/games/") && href !== last);
  assert.equal(pages[0].url(), pages[1].url());
}

scenario(
  "a phone's header is one row, whose news neither covers nor moves the board",
  async (rig) => {
    await rig.serve("--first-move-time", "10m");
    const ann = await rig.named("ann", small);
    const bo = await rig.client("bo", []);
    for (let games = 0; games < 4; ++games) {
      await bo.want("seek", { settings: { ruleset: tictactoe }, opponent: "ann" });
      await shows(ann, "challenges you");
      const last = ann.url();
      await answer(ann, "Accept");
      if (games === 0) await meet([ann, ann], last);
      await ann.getByText("challenges you").first().waitFor({ state: "detached" });
      await ann.keyboard.press("Escape");
    }
    for (const [width, height, most] of [
      [320, 568, 48],
      [390, 720, 48],
      [740, 340, 40],
    ]) {
      await resize(ann, { width, height });
      const before = await box(ann, ".board");
      await bo.want("seek", { settings: { ruleset: tictactoe }, opponent: "ann" });
      await shows(ann, "challenges you");
      await ann.getByRole("button", { name: "Inbox: 4" }).waitFor();
      const [header, slot] = [await box(ann, ".top"), await box(ann, ".slot")];
      assert.deepEqual(await box(ann, ".board"), before);
      assert.ok(header.height <= most && slot.y + slot.height <= header.height);
      assert.ok(slot.y + slot.height <= before.y || slot.x >= before.x + before.width);
      if (width === 320) await audit(ann, "inbox");
      await answer(ann, "Decline");
      await ann.getByText("challenges you").first().waitFor({ state: "detached" });
      await press(ann, "Close");
    }
    await rig.server.kill();
    await shows(ann, "Reconnecting");
  },
);

scenario(
  "a notice goes with its page, and the menu has sections, theme and languages",
  async (rig) => {
    await rig.serve();
    const page = await rig.visitor(rig.url, small);
    await press(page, "Make a link");
    await page.getByRole("button", { name: /^Copy: The invitation/ }).click();
    await shows(page, "Copied.");
    const bo = await rig.client("bo");
    await page.goto(`${rig.url}players/bo`);
    await press(page, /^Challenge/);
    await press(page, "Send the challenge");
    await bo.ask({ decline: { listingId: (await bo.event("challenged")).listingId } });
    await shows(page, "declined");
    await skip(page, 1500);
    await browse(page, "Leaders");
    await sees(page, "Leaderboards");
    assert.equal(await page.locator(".notice").count(), 0);
    await shows(page, "Your link is open");
    await press(page, "Menu");
    await page.getByLabel("Dark theme").check();
    await sees(page, "docs/develop/translating.md");
    await audit(page, "phone-menu");
    await select(page, "Language", "Tiếng Việt");
    await page.locator("html[lang=vi][data-theme=dark] .slot").waitFor();
    await becomes(async () => (await box(page, ".top")).height, 48);
  },
);

scenario("a rematch finds a friend who comes back, and takes both to the game", async (rig) => {
  const [ann, bo] = await friends(rig);
  const last = ann.url();
  await browse(bo, "Players");
  await press(ann, "Rematch");
  await shows(bo, "offers a rematch");
  await press(ann, "Withdraw");
  await isEmpty(bo);
  await becomes(() => ann.locator(".offer").count(), 0);
  await press(ann, "Rematch");
  await answer(bo, "Decline");
  await ann.locator(".offer").getByText("The rematch is declined.").waitFor();
  await isEmpty(bo);
  await press(ann, "Rematch");
  await browse(ann, "Players");
  await answer(bo, "Decline");
  await shows(ann, "The rematch is declined.");
  await ann.goBack();

  await bo.close();
  await press(ann, "Rematch");
  await sees(ann, /You offer .bo. a rematch/);
  await rig.server.kill();
  await rig.serve();
  await ann.goto(`${rig.url}learn`);
  await shows(ann, /You offer .bo. a rematch/);
  const back = await tab(bo.context(), `${rig.url}players`);
  await shows(back, /ann. offers a rematch/);
  await answer(back, "Accept the rematch");
  await meet([ann, back], last);
  for (const page of [ann, back]) await isEmpty(page);
});

scenario(
  "a series' next game finds a friend, who cannot win the first move by calling off",
  async (rig) => {
    await rig.serve();
    const [ann, bo] = [await rig.named("ann"), await rig.named("bo", small)];
    await choose(ann, "Tic-tac-toe");
    await select(ann, "Series", "Best of 3");
    await inviteTo(ann, bo);
    const last = ann.url();
    await press(bo, "Call off");
    await browse(bo, "Players");
    await press(ann, "Play the next game");
    await shows(bo, /ann. offers the next game/);
    await answer(bo, "Accept the next game");
    await meet([ann, bo], last);
    await move(ann, "b2");
    await cell(bo, "b2, X").waitFor();
  },
);

scenario("friends change the game and the clock at their table", async (rig) => {
  const [ann, bo] = await friends(rig);
  const last = ann.url();
  await press(bo, "Change game or clock");
  const dialog = bo.getByRole("dialog");
  await becomes(() => dialog.getByRole("button", { name: "Offer this game" }).isDisabled(), true);
  await select(dialog, /^Game/, "Gomoku");
  await select(dialog, /^Clock/, "5+3");
  await audit(bo, "new-terms");
  await press(bo, "Offer this game");
  await sees(ann, "Gomoku instead of Tic-tac-toe · 5+3 instead of no clock");
  await browse(ann, "Players");
  await shows(ann, "offers a rematch. Gomoku · 5+3");
  await answer(ann, "Accept the rematch");
  await meet([ann, bo], last);
  await move(ann, "h8");
  await cell(bo, "h8, Black").waitFor();
  await bo.locator(".clock").first().waitFor();
});

scenario(
  "a slow challenge waits for its player, and its sender can cancel it anywhere",
  async (rig) => {
    await rig.serve();
    const [ann, bo] = [await rig.named("ann"), await rig.named("bo")];
    await bo.close();
    for (const clock of ["3 days a move", "7 days a move"]) {
      await select(ann, "Clock", clock);
      await ann.goto(`${rig.url}players/bo`);
      await press(ann, /^Challenge/);
      await press(ann, "Send the challenge");
      await shows(ann, "open until");
      await ann.locator(".brand").click();
    }
    await press(ann, "5+3");
    await shows(ann, "Waiting for an opponent");
    await press(ann, "Inbox");
    await becomes(() => ann.getByRole("dialog").getByText("open until").count(), 2);
    await ann.close();
    await rig.server.kill();
    await rig.serve();
    const other = await tab(ann.context(), rig.url);
    await other.getByRole("button", { name: "Inbox: 2" }).click();
    await other.locator(".bar", { hasText: "3 days" }).getByRole("button").click();
    await other.getByRole("button", { name: "Inbox: 1" }).waitFor();
    const back = await tab(bo.context(), rig.url);
    await shows(back, "7 days a move");
    await answer(back, "Accept");
    await back.locator(".board").waitFor();
    await other.getByText("open until").first().waitFor({ state: "detached" });
  },
);

/** A browser whose messages can be held up on their way to the server. */
async function lagging(rig, name) {
  const page = await rig.named(name);
  let gate = Promise.resolve();
  await page.routeWebSocket(/\/ws\?/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => void gate.then(() => server.send(message)));
  });
  await page.reload();
  /** Presses it twice at once, and again when the page says that it waits. */
  page.hammer = async (name) => {
    const button = page.getByRole("button", { name }).first();
    await button.click({ trial: true });
    let release;
    gate = new Promise((done) => (release = done));
    await button.evaluate((element) => (element.click(), element.click()));
    if (name !== "Rematch") await shows(page, "Waiting for the server");
    await button.evaluate((element) => element.click());
    release();
  };
  return page;
}

scenario("under lag, repeated presses make one link, one seat and one game", async (rig) => {
  await rig.serve("--house");
  const [host, friend] = [await lagging(rig, "ann"), await lagging(rig, "bo")];
  await host.hammer("Make a link");
  await friend.goto(await host.getByLabel("The invitation’s link", { exact: true }).inputValue());
  await friend.hammer("Accept and play");
  await meet([host, friend]);
  await press(host, "Call off");
  for (const page of [host, friend]) {
    await sees(page, "Called off");
    assert.equal(await page.locator(".notice").count(), 0);
    await isEmpty(page);
  }

  await host.goto(rig.url);
  await host.hammer(/^Play level/);
  await press(host, "Call off");
  await sees(host, "Called off");
  const last = host.url();
  await host.hammer("Rematch");
  await meet([host, host], last);
  await host.locator(".brand").click();
  await host.getByRole("button", { name: "Inbox: 1" }).waitFor();
});

scenario("the site can be installed, and a hidden tab notifies with leave", async (rig) => {
  await rig.serve("--site-name", 'The "Go" club');
  const page = await rig.named("ann", { permissions: ["notifications"] });
  const session = await page.context().newCDPSession(page);
  const { url, data, errors } = await session.send("Page.getAppManifest");
  const { name, start_url: start, icons } = JSON.parse(data);
  assert.deepEqual([errors, name, new URL(start, url).href], [[], 'The "Go" club', rig.url]);
  for (const { src, type } of icons)
    assert.equal((await page.request.get(new URL(src, url).href)).headers()["content-type"], type);

  assert.equal(page.context().serviceWorkers().length, 0);
  await press(page, "Menu");
  const [worker] = await Promise.all([
    page.context().waitForEvent("serviceworker"),
    page.getByLabel("Notifications").check(),
  ]);
  await press(page, "Close");
  const hide = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  // Chromium loses a notification that is listed while it is being shown, so the test takes turns
  // with the worker, in its queue.
  const notified = (titles) =>
    worker.evaluate(async (titles) => {
      /* global shown:writable */
      for (const until = Date.now() + 20_000; ;) {
        const all = await (shown = shown.then(() => self.registration.getNotifications()));
        if (`${all.map(({ title }) => title)}` === titles) return;
        if (Date.now() > until) throw new Error(`no notification "${titles}"`);
      }
    }, titles);
  await hide(true);
  const bo = await rig.client("bo", []);
  await bo.want("seek", { settings: { ruleset: tictactoe }, opponent: "ann" });
  await notified("A challenge");
  await answer(page, "Accept");
  const game = await bo.event("game");
  await page.waitForURL(/games/);
  await page.locator(".brand").click();
  if (game.yourSide === "SIDE_A")
    await bo.ask({ move: { gameId: game.id, revision: game.revision, cell: { row: 0, col: 0 } } });
  await notified("Your turn");
  await worker.evaluate(async () => {
    const [notification] = await self.registration.getNotifications();
    // Only a real tap may move the focus, so the call is counted instead.
    self.WindowClient.prototype.focus = () => (self.focused = true);
    self.dispatchEvent(
      Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }),
    );
  });
  await page.waitForURL(`${rig.url}games/${game.id}`);
  await becomes(() => worker.evaluate(() => self.focused), true);
  await bo.ask({ makeOffer: { gameId: game.id, kind: "OFFER_KIND_DRAW" } });
  await notified("An offer");
  await hide(false);
  await notified("");
});
