import assert from "node:assert/strict";

import { startRelay } from "./relay.js";
import {
  audit,
  becomes,
  choose,
  follow,
  move,
  phone,
  pieces,
  press,
  scenario,
  sees,
  select,
  skip,
} from "./rig.js";

/** The test can move this page’s time on. */
async function sitDown(rig, url) {
  const page = await rig.visitor(url, phone);
  await follow(page, "Two players, one device");
  return page;
}

async function play(page, ...moves) {
  for (const name of moves) await move(page, name);
  await page.locator(".playable, .status.over").waitFor();
}

/** Waits until the first player's and the second's seats read so. */
async function seats(page, near, far) {
  await page.locator(".seat.near").filter({ hasText: near }).waitFor();
  await page.locator(".seat.far").filter({ hasText: far }).waitFor();
}

const hide = (page, value) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);

scenario(
  "two players at one phone have clocks, takebacks and a score, and lose nothing",
  async (rig) => {
    await rig.serve();
    const relay = await startRelay(rig);
    const page = await sitDown(rig, relay.url);
    assert.doesNotMatch(await page.getByLabel("Clock").textContent(), /day/);
    await select(page, "Clock", "10+5");
    await audit(page, "together-start");
    await press(page, "Start a game");
    await sees(page, /Red. to move/);
    await skip(page, 20_000);
    await play(page, "column 1", "column 2");
    await seats(page, /10:00|9:5\d/, "10:00");
    await skip(page, 20_000);
    await seats(page, /9:[34]\d/, "10:00");

    // Neither a pause, a dialog, a locked phone, another page nor a reload changes the time.
    await press(page, "Pause");
    await sees(page, "The clock is paused.");
    await skip(page, 700_000);
    await audit(page, "together-paused");
    await press(page, "Resume");
    for (const dialog of ["Rules", "New game", "Menu"]) {
      await press(page, dialog);
      await page.locator(".clock.running").waitFor({ state: "detached" });
      await skip(page, 700_000);
      // Back closes it, and stays on the page.
      await page.evaluate(() => history.back());
      await page.locator(".clock.running").waitFor();
    }
    await hide(page, true);
    await skip(page, 700_000);
    await hide(page, false);
    await page.goBack();
    await sees(page, "Play a friend");
    await skip(page, 700_000);
    await page.goForward();
    await page.locator(".clock.running").waitFor();
    await skip(page, 20_000);
    await page.reload();
    await seats(page, /9:[01]\d/, "10:00");

    relay.cut();
    await move(page, "column 1");
    await skip(page, 700_000);
    await sees(page, "Move not sent yet");
    await sees(page, "The connection is lost");
    relay.mend();
    await page.reload();
    await sees(page, /Yellow. to move/);
    await seats(page, /9:[012]\d/, /10:00|9:5\d/);

    await skip(page, 700_000);
    await sees(page, /Yellow. ran out of time./);
    await press(page, "Take back");
    await play(page, "column 2", "column 1", "column 2", "column 1");
    await sees(page, /Red. wins/);
    await press(page, "Take back");
    await play(page, "column 1");
    await press(page, "Rematch");
    await seats(page, "Yellow: Player 1 110:00", "Red: Player 2 010:00");
    await play(page, "column 4");
    await press(page, "New game");
    await sees(page, "Discard the game in play?");
    await press(page, "Play on");
    await press(page, "Offer a draw");
    await press(page, "Accept the draw");
    await sees(page, "1 game drawn");
    await becomes(
      () => page.getByRole("link", { name: "Analyse" }).getAttribute("href"),
      /moves=4$/,
    );
    await page.locator(".me", { hasText: "Guest" }).waitFor({ state: "attached" });
  },
);

scenario(
  "at one phone a swap moves the clocks and the score, and damaged data does no harm",
  async (rig) => {
    await rig.serve();
    const page = await sitDown(rig, rig.url);
    await choose(page, "Tic-tac-toe");
    await select(page, "Clock", "10+5");
    await page.getByLabel("Opening").selectOption("pie");
    await press(page, "Start a game");
    await press(page, "Resign");
    await press(page, /Player 1. resigns/);
    await press(page, "Rematch");
    await play(page, "b2");
    await sees(page, /Player 1. chooses a colour/);
    await press(page, "Take X");
    await sees(page, /O. to move/);
    await skip(page, 20_000);
    await seats(page, "X: Player 1 010:00", /O: Player 2 +19:[2-4]\d/);
    assert.doesNotMatch(await page.locator("main").innerText(), /\byour?\b/i);
    await press(page, "Take back");
    await sees(page, /Player 1. chooses a colour/);
    await play(page, "a1");
    await seats(page, "O: Player 1 010:00", "X: Player 2 1");
    await becomes(() => pieces(page), ["b2", "a1"]);

    await press(page, "Pause");
    const match = JSON.parse(await page.evaluate(() => localStorage["inarow:/:together"]));
    const twice = [match.steps[0], match.steps[0]];
    for (const damage of [{ steps: [null] }, { game: 7 }, { clock: null }, { steps: twice }]) {
      const text = JSON.stringify({ ...match, ...damage });
      await page.evaluate((text) => (localStorage["inarow:/:together"] = text), text);
      await page.reload();
      await sees(page, "Start a game");
    }
    await press(page, "Start a game");
    await sees(page, /Player 1. sets up the opening/);
  },
);
