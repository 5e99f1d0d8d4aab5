import assert from "node:assert/strict";

import {
  becomes,
  follow,
  phone,
  press,
  scenario,
  sees,
  skip,
  startMatch,
  tictactoe,
} from "./rig.js";

const gomoku = { width: 15, height: 15, k: 5 };
const section = (page, name) =>
  page.locator("section", { has: page.getByRole("heading", { name, exact: true }) });
const card = (within, gameId) => within.locator(`.card[href$="${gameId}"]`);

/** Starts a public game between two clients, and returns its id. */
async function pair([one, other], settings) {
  await one.want("seek", { settings, opponent: other.name });
  await other.want("accept", { listingId: (await other.event("challenged")).listingId });
  await other.event("game");
  return (await one.event("game")).id;
}

async function beat(winner, loser, rated = true) {
  const gameId = await pair([winner, loser], { ruleset: tictactoe, rated });
  await loser.ask({ resign: { gameId } });
}

function clients(rig, names) {
  return names.reduce(
    async (before, name) => [...(await before), await rig.client(name)],
    Promise.resolve([]),
  );
}

/** Waits until there are that many live boards, each that wide and wholly in the window. */
function boardsFill(page, count, leastWidth) {
  return page.waitForFunction(
    ([count, leastWidth]) => {
      const boxes = [...document.querySelectorAll(".wall .picture")].map((each) =>
        each.getBoundingClientRect(),
      );
      const fits = ({ width, right, bottom }) =>
        width >= leastWidth && right <= innerWidth && bottom + scrollY <= innerHeight;
      return boxes.length === count && boxes.every(fits);
    },
    [count, leastWidth],
  );
}

const scrolledTo = (page, top) => page.waitForFunction((top) => Math.abs(scrollY - top) < 2, top);

scenario("quick games, and every game that was followed, reach Just finished", async (rig) => {
  await rig.serve("--trust", "127.0.0.1", "--first-move-time", "1h");
  const [ann, bo, cy, di] = await clients(rig, ["ann", "bo", "cy", "di"]);
  const page = await rig.visitor();
  const [live, finished] = [section(page, "In play"), section(page, "Just finished")];
  await sees(page, "No public game has finished yet.");
  const bots = (games) =>
    Promise.all(
      ["hare", "swift"].map((name) => {
        const words = ["--game", "tictactoe", "--level", "random", "--seed", "1", "--games", games];
        return rig.start("inarow-bot", "play", rig.address, "--name", name, ...words).ended;
      }),
    );
  await bots("1");
  await finished.locator(".card", { hasText: "swift" }).waitFor();

  // A slow game has a board only while no quick one wants it.
  const slow = await pair([ann, cy], { ruleset: gomoku, clock: { perMoveMs: 86_400_000 } });
  await card(live, slow).waitFor();

  // One is pushed off the server's list by newer games, and the other is never on it.
  const resigned = await pair([ann, bo], { ruleset: gomoku });
  const aborted = await pair([cy, di], { ruleset: gomoku });
  for (const id of [resigned, aborted]) await card(live, id).waitFor();
  await becomes(() => card(live, slow).count(), 0);
  // The page's time stands still, however long the bots take, until the boards have lingered.
  await page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
  await ann.ask({ resign: { gameId: resigned } });
  await cy.ask({ abort: { gameId: aborted } });
  await bots("8");
  await becomes(() => card(live, aborted).textContent(), /called off/);
  await finished.locator(".card", { hasText: "swift" }).nth(3).waitFor();
  await skip(page, 6500);
  await card(live, aborted).waitFor({ state: "detached" });
  await becomes(() => card(finished, resigned).count(), 1);
  await becomes(() => card(finished, aborted).textContent(), /called off/);
});

scenario("live boards fill a projector, and a phone's width", async (rig) => {
  await rig.serve("--trust", "127.0.0.1", "--first-move-time", "1h");
  const players = await clients(rig, ["ann", "bo", "cy", "di", "ed", "flo", "gus", "hal"]);
  const match = await startMatch(players.slice(0, 2));
  for (const at of [2, 4, 6]) await pair(players.slice(at), { ruleset: gomoku });
  const page = await rig.visitor("about:blank");
  for (const [path, large, small] of [
    ["", [4, 350], [2, 300]],
    ["games", [4, 400], [4, 270]],
    [`tournaments/${match}`, [1, 700], [1, 400]],
  ]) {
    await page.setViewportSize({ width: 1920, height: 1080 });
    await page.goto(rig.url + path);
    await boardsFill(page, ...large);
    await page.setViewportSize({ width: 1280, height: 720 });
    await boardsFill(page, ...small);
  }
  await page.setViewportSize({ width: 320, height: 900 });
  await boardsFill(page, 1, 270);
});

scenario("a rank leads to its page of the leaderboard, and Back to each view", async (rig) => {
  await rig.serve("--trust", "127.0.0.1");
  const page = await rig.named("ann", phone);
  const ann = await rig.client(page);
  const names = Array.from({ length: 54 }, (_, index) => `player-${index}`);
  const others = await clients(rig, names);
  for (let at = 0; at < others.length; at += 2) await beat(others[at], others[at + 1], false);
  // The only rated game leaves her below all 54.
  await page.goto("about:blank");
  await beat(others[0], ann);

  await page.goto(`${rig.url}leaderboards`);
  await sees(page, "You are number 55.");
  await becomes(() => page.url(), `${rig.url}leaderboards/tictactoe`);
  assert.equal(await page.locator("tr.own").count(), 0);
  const link = page.locator("tbody tr").nth(40).getByRole("link");
  await link.scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  assert.ok(top > 500);
  await link.click();
  const rank = page.getByRole("link", { name: "Number 41 in Tic-tac-toe" });
  await rank.click();
  await page.waitForFunction(() => {
    const box = document.querySelector(".sought")?.getBoundingClientRect();
    return box && box.top > 0 && box.bottom < innerHeight;
  });
  await page.goBack();
  await rank.waitFor();
  await page.goBack();
  await scrolledTo(page, top);
  await page.reload();
  await scrolledTo(page, top);

  await follow(page, "Next page");
  await page.reload();
  await becomes(() => page.locator("tr.own").textContent(), /^55ann/);
  await follow(page.locator("tr.own"), "ann");
  await follow(page, "Number 55 in Tic-tac-toe");
  const guest = await rig.visitor(page.url());
  await becomes(() => guest.locator(".sought").textContent(), "ann");

  await follow(guest, "Watch");
  await press(guest, "Show more");
  await guest.locator(".card").nth(27).click();
  await guest.goBack();
  await guest.locator(".card").nth(27).waitFor();
  await follow(guest, "Players");
  await guest.getByLabel("Find a player").fill("player-53");
  await guest.reload();
  await guest.locator("[aria-live]").getByRole("link", { name: "player-53" }).waitFor();
});

scenario("a refund is explained on the victim's page, before and after a game", async (rig) => {
  await rig.serve("--trust", "127.0.0.1");
  const [cheat, ann, bo] = await clients(rig, ["cheat", "ann", "bo"]);
  await beat(cheat, ann);
  const page = await rig.visitor(`${rig.url}players/ann`);
  await sees(page, "last 1 rated game");
  assert.equal(await page.getByText("given back").count(), 0);
  await rig.start("inarow-server", "admin", "--data", `${rig.folder}/data`, "disqualify", "cheat")
    .ended;
  const refund = "Tic-tac-toe: 162 points were given back, because an opponent was disqualified.";
  await page.reload();
  await sees(page, refund);
  await beat(ann, bo);
  await page.reload();
  await sees(page, "last 2 rated games");
  await sees(page, refund);
});
