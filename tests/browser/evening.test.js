// A club's events, from their announcement to the season's table.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  audit,
  becomes,
  browse,
  choose,
  follow,
  phone,
  press,
  resize,
  scenario,
  sees,
  select,
  tab,
  tictactoe,
} from "./rig.js";

const patient = ["--trust", "127.0.0.1", "--first-move-time", "1h"];
/** A name in a sentence has a mark of direction on each side. */
const named = (text) => new RegExp(text.replaceAll(/[<>]/g, "."));
const inHeader = (page, text) => sees(page.locator(".inbox"), text);
const dialog = (page) => page.getByRole("dialog");
const idOf = (page) => new URL(page.url()).pathname.split("/").pop();

const attend = (client, tournamentId, word = "PRESENT") =>
  client.ask({ attend: { tournamentId, attendance: `ATTENDANCE_${word}` } });
const report = async (client, tournamentId) =>
  (await client.ask({ getTournament: { tournamentId } })).tournament;

/** Waits for that many games in play. Each has its `id`, and the `names` of X and O. */
function gamesInPlay(client, tournamentId, count) {
  const read = async () => {
    const { games = [] } = (await client.ask({ listLiveGames: {} })).liveGameList;
    const own = games.filter((game) => game.tournamentId === tournamentId);
    return own.map(({ id, a, b }) => ({ id, names: [a.name, b.name] }));
  };
  return becomes(read, (games) => assert.equal(games.length, count));
}

/** By name: what one column of the page's table shows. */
function column(page, head) {
  return page.locator("table").evaluate(({ rows: [first, ...rest] }, head) => {
    const at = [...first.cells].findIndex(({ textContent }) => textContent === head);
    const pair = (row) => [row.querySelector("bdi").textContent, row.cells[at]?.textContent];
    return Object.fromEntries(rest.map(pair));
  }, head);
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), follow(page, name)]);
  return readFileSync(await file.path(), "utf8");
}

async function rule(page) {
  await press(page, "Make the ruling");
  await dialog(page).waitFor({ state: "detached" });
}

/** Tokyo is nine hours ahead all year. */
const inTokyo = (unixMs) =>
  new Date(unixMs + 9 * 3_600_000).toISOString().slice(0, 19).replace(/:00$/, "");

/** Has the organiser, who is in Tokyo, announce a Swiss that starts in a few seconds. */
async function announce(olga) {
  await choose(olga, "Tic-tac-toe");
  await follow(olga, "Tournaments");
  await press(olga, "New tournament");
  await olga.getByLabel("Title").fill("Friday");
  await olga.getByLabel("Rounds", { exact: true }).fill("2");
  await select(olga, "Games a meeting", "1");
  await olga.getByText("Description, season and more").click();
  await olga.getByLabel("Description").fill("Tea at <b>seven</b>.\nBring a cup.");
  await olga.getByLabel("Anyone may enter").check();
  // On a slow machine the start can be past by the time that the server hears of it.
  for (let aheadMs = 4000; ; aheadMs *= 2) {
    await olga.getByLabel("Start, in your time").fill(inTokyo(Date.now() + aheadMs));
    await olga.getByLabel("Title").press("Enter");
    await olga.locator(".when, .trouble").waitFor();
    if (await olga.locator(".when").isVisible()) return idOf(olga);
    await sees(olga, "The start must be in the future");
  }
}

scenario(
  "an evening for seven: a scheduled Swiss, and a knock-out of its top four",
  async (rig) => {
    await rig.serve(...patient);
    const pages = {
      olga: await rig.named("olga", { timezoneId: "Asia/Tokyo" }),
      rita: await rig.named("rita", phone),
      lars: await rig.named("lars", phone),
    };
    const { olga, rita } = pages;
    // Rita has no other connection than her page, so a reload really takes her away.
    const clients = { olga: await rig.client(olga) };
    for (const name of ["ann", "bob", "cyd", "dora"]) clients[name] = await rig.client(name);
    const { ann, dora } = clients;
    const swiss = await announce(olga);
    // The pause holds the start until all six have entered, however slow they are.
    await press(olga, "Pause");
    await rita.goto(olga.url());
    await sees(rita, /^Tea at <b>seven<\/b>\.\s+Bring a cup\.$/);
    await sees(rita, "The tournament is paused.");
    await press(rita, "Enter the tournament");
    await browse(rita, "Players");
    for (const client of Object.values(clients)) await attend(client, swiss);
    await sees(olga, "6 entrants");
    await press(olga, "Resume");

    const strongestFirst = ["rita", "olga", "ann", "bob", "cyd", "lars", "dora"];
    const points = Object.fromEntries(strongestFirst.map((name) => [name, 0]));
    /** Each page has come to it by itself. The weaker player resigns. */
    const decide = async (tournamentId, { id, names }) => {
      const [winner, loser] = strongestFirst.filter((name) => names.includes(name));
      for (const name of names) await pages[name]?.waitForURL(`**/games/${id}`);
      await clients[loser].ask({ resign: { gameId: id } });
      points[winner] += 1;
      for (const name of names)
        if (clients[name] && tournamentId) await attend(clients[name], tournamentId);
      return [winner, loser];
    };

    // A game between two of the bare clients holds the first round open.
    const first = await gamesInPlay(ann, swiss, 3);
    const held = first.find(({ names }) => !names.some((name) => pages[name]));
    for (const game of first) if (game !== held) await decide(swiss, game);
    await sees(rita, "You win!");
    await rita.reload();
    await inHeader(rita, "Waiting for the other games to end");

    await pages.lars.goto(`${rig.url}tournaments/${swiss}`);
    await press(pages.lars, "Ask to enter");
    await sees(pages.lars, "Waiting for an arbiter to admit you");
    // The page asks for latecomers now and then, and whenever it connects.
    await olga.reload();
    await inHeader(olga, named("<lars> asks to enter"));
    await follow(olga, "Standings");
    await press(olga, /^Admit$/);
    await olga.getByText("Arbiter’s tools").click();
    await olga.locator("table").getByText("lars").waitFor();
    await press(olga, "Give a half-point bye");
    await select(dialog(olga), "Player", "lars");
    await dialog(olga).getByLabel("Round").fill("1");
    await rule(olga);
    points.lars += 0.5;
    await sees(pages.lars, named("<lars> has a half-point bye in round 1"));
    await audit(pages.lars, "phone-swiss");
    clients.lars = await rig.client(pages.lars);

    await press(olga, "Pause");
    await inHeader(rita, "An arbiter has paused the tournament.");
    const [winner, loser] = await decide(swiss, held);
    await attend(dora, swiss, "WITHDRAWN");
    await olga.locator("tr", { hasText: /dora.*withdrawn/ }).waitFor();
    await press(olga, named(`Correct <${held.names.join("> v <")}>`));
    await select(dialog(olga), "Result", "Draw");
    await olga.getByLabel("Reason").fill("A slip of the finger");
    await audit(olga, "ruling");
    await rule(olga);
    points[winner] -= 0.5;
    points[loser] += 0.5;
    await sees(pages.lars, "corrected, and counts as ½–½");
    await sees(
      pages.lars.locator(".rulings li", { hasText: "A slip of the finger" }),
      named("by <olga>"),
    );
    await audit(olga, "arbiter");
    await press(olga, "Resume");

    // Lars goes home before the end, and is told of it when he is back.
    const second = await gamesInPlay(ann, swiss, 3);
    const his = second.find(({ names }) => names.includes("lars"));
    await decide("", his);
    const context = pages.lars.context();
    await pages.lars.close();
    delete pages.lars;
    for (const game of second) if (game !== his) await decide("", game);
    await follow(olga, "Standings");
    await sees(olga.locator(".champion"), "rita");
    const written = (count) => `${count}`.replace(/0?\.5/, "½");
    await becomes(
      () => column(olga, "Points"),
      Object.fromEntries(strongestFirst.map((name) => [name, written(points[name])])),
    );
    const { lars: rank } = await column(olga, "#");
    const lars = await tab(context, rig.url);
    await inHeader(lars, named(`<Friday> is over. You are number ${rank} of 7`));
    await press(lars, "Inbox");
    await sees(dialog(lars), "rita");
    await context.close();

    await press(olga, "A knock-out of the best");
    await press(olga, "Create it");
    await sees(olga, "Invited:");
    const finals = idOf(olga);
    const { invited } = await report(ann, finals);
    await inHeader(rita, named("You are invited to <Friday: knock-out>"));
    await press(rita, "Inbox");
    await press(rita, "Enter the tournament");
    await rita.keyboard.press("Escape");
    clients.rita = await rig.client(rita);
    for (const name of invited) await attend(clients[name], finals);
    const through = [];
    for (const game of await gamesInPlay(ann, finals, 2))
      through.push((await decide(finals, game))[0]);
    await decide("", (await gamesInPlay(ann, finals, 1))[0]);
    await follow(rita, "Standings");
    await sees(rita, "You are number 1 of 4.");
    await sees(rita, named("<rita> wins"));
    await becomes(
      async () => (await rita.locator(".bracket .through bdi").allTextContents()).sort(),
      [...through, "rita"].sort(),
    );
    await audit(rita, "phone-bracket");
  },
);

scenario(
  "an arena doubles a streak, lets a player rest, and counts for its season",
  async (rig) => {
    await rig.serve(...patient);
    const ann = await rig.named("ann", { ...phone, timezoneId: "Asia/Tokyo", locale: "en-GB" });
    const [own, bob] = [await rig.client(ann), await rig.client("bob")];
    const season = "Winter 26/27";
    const startUnixMs = new Date().setUTCHours(48 + 10, 30, 0, 0);
    const settings = { title: "Later", format: "FORMAT_SWISS", game: { ruleset: tictactoe } };
    await own.ask({
      createTournament: { nonce: 1, settings: { ...settings, season, startUnixMs } },
    });
    await browse(ann, "Tournaments");
    await sees(ann.locator("section", { hasText: "Coming" }), "19:30 GMT+9");

    await press(ann, "New tournament");
    await select(ann, "Format", "Arena");
    await select(ann, "Duration", "30 minutes");
    await ann.getByText("Description, season and more").click();
    await ann.getByLabel("Season (optional)").fill(season);
    await ann.getByLabel("Anyone may enter").check();
    await ann.getByLabel("Start, in your time").fill("2020-01-01T19:00");
    await press(ann, "Create it");
    await sees(ann, "The start must be in the future");
    await ann.getByLabel("Start, in your time").clear();
    await press(ann, "Create it");
    await press(ann, "Enter the tournament");
    const id = idOf(ann);
    await attend(bob, id);
    await press(ann, "Start the games");
    for (const next of ["PRESENT", "PRESENT", "RESTING"]) {
      const [game] = await gamesInPlay(bob, id, 1);
      await ann.waitForURL(`**/games/${game.id}`);
      await attend(bob, id, "RESTING");
      await bob.ask({ resign: { gameId: game.id } });
      await attend(own, id);
      await attend(bob, id, next);
    }
    await inHeader(ann, "Waiting for an opponent");
    await follow(ann, "Standings");
    await sees(ann, "3 wins running");
    await sees(ann, /It ends in \d\d:\d\d/);
    await becomes(() => column(ann, "Points"), { ann: "8", bob: "0" });
    await press(ann, /^Rest$/);
    await ann.locator("tr", { hasText: /ann.*resting/ }).waitFor();
    await attend(bob, id);
    await audit(ann, "phone-arena");
    await press(ann, "Come back");
    await ann.waitForURL("**/games/*");

    await ann.goBack();
    await ann.getByRole("link", { name: season }).click();
    await sees(ann, "The points of its events are added up.");
    await becomes(() => column(ann, "Points"), { ann: "8", bob: "0" });
    await audit(ann, "phone-season");
    assert.match(await download(ann, "Download as CSV"), /\n1,"ann",8,/);
    assert.match(await download(ann, "Add to calendar"), /SUMMARY:Later/);
  },
);

scenario(
  "on a small phone a newcomer is offered a name, and byes and the final's form fit",
  async (rig) => {
    await rig.serve(...patient);
    const page = await rig.visitor(`${rig.url}tournaments`, {
      viewport: { width: 320, height: 568 },
    });
    await press(page, "New tournament");
    await sees(page, "Without a clock");
    await select(page, "Clock", "10+5");
    await page.getByText("Without a clock").waitFor({ state: "detached" });
    await page.getByLabel("Rounds", { exact: true }).fill("1");
    await select(page, "Games a meeting", "1");
    await page.getByLabel("Anyone may enter").check();
    await press(page, "Create it");
    await sees(page, "1 round");
    await press(page, "Enter the tournament");
    const [id, url] = [idOf(page), page.url()];
    await follow(page, "Choose your own name");
    await page.getByLabel("A new name").fill("wilhelmina");
    await page.getByLabel("A new name").press("Enter");
    await sees(page, named("You are <wilhelmina>"));
    await page.goto(url);
    await sees(page, "You are in.");
    await page.locator(".naming").waitFor({ state: "detached" });

    const own = await rig.client(page);
    const clients = { ann: await rig.client("ann"), bob: await rig.client("bob") };
    for (const client of Object.values(clients)) await attend(client, id);
    const ruling = { kind: "KIND_HALF_BYE", name: "wilhelmina", round: 1 };
    await own.ask({ arbitrate: { tournamentId: id, ruling } });
    await own.ask({ startTournament: { tournamentId: id } });
    const [game] = await gamesInPlay(own, id, 1);
    await clients.bob.ask({ resign: { gameId: game.id } });
    await sees(page.locator(".champion"), "ann");
    const name = page.locator(".pairings bdi", { hasText: "wilhelmina" });
    const countLines = (element) => {
      const range = new Range();
      range.selectNodeContents(element);
      return range.getClientRects().length;
    };
    await becomes(() => name.evaluate(countLines), 1);

    await resize(page, { width: 390, height: 720 });
    await press(page, "A knock-out of the best");
    await becomes(() => dialog(page).evaluate((it) => it.scrollWidth - it.clientWidth), 0);
  },
);
