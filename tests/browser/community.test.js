import assert from "node:assert/strict";

import {
  alternate,
  audit,
  becomes,
  browse,
  choose,
  follow,
  inviteTo,
  openPane,
  phone as smallPhone,
  press,
  scenario,
  sees,
  select,
  tictactoe,
} from "./rig.js";

const phone = { ...smallPhone, viewport: { width: 390, height: 720 } };
const markup = "<img src=x onerror=alert(1)>";
const gone = (page, text) => page.getByText(text).first().waitFor({ state: "detached" });
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function order(rig, ...words) {
  const admin = rig.start("inarow-server", "admin", "--data", `${rig.folder}/data`, ...words);
  assert.equal((await admin.ended)[0], 0, admin.output);
}

async function moderator(rig, name, options) {
  const page = await rig.named(name, options);
  await order(rig, "moderator", name);
  await page.locator("nav a", { hasText: "Moderate" }).waitFor({ state: "attached" });
  return page;
}

async function say(page, text) {
  await openPane(page, "Chat");
  await page.getByLabel("A message to your opponent").fill(text);
  await button(page, "Send").click();
}

/** On a player's record: opens a measure's dialog, and fills in its text. */
async function propose(page, measure, text) {
  await button(page, measure).click();
  if (text) await page.getByRole("dialog").getByRole("textbox").fill(text);
}

async function impose(page, measure, text, confirm) {
  await propose(page, measure, text);
  await press(page, confirm);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

scenario("a report goes from a game to a warning, a mute and a ban", async (rig) => {
  await rig.serve();
  const [ann, pest] = [await rig.named("ann", phone), await rig.named("pest", phone)];
  const mod = await moderator(rig, "mia", phone);
  await inviteTo(ann, pest);
  await alternate([ann], ["column 4"]);
  await say(pest, `you are hopeless ${markup}`);
  await sees(ann, "you are hopeless");
  await openPane(ann, "More");
  await press(ann, "Block or report");
  await sees(ann, "This game is attached, with what you two have said");
  await ann.getByLabel("What happened?").fill(`Insults ${markup}`);
  await audit(ann, "report-form");
  await press(ann, "Send the report");
  await sees(ann, "Your report has gone to the moderators.");
  await button(ann, "Block them").waitFor();
  await audit(ann, "reported-game");
  await press(ann, "Close");

  await browse(mod, "Moderate");
  await sees(mod, `Insults ${markup}`);
  await sees(mod, `you are hopeless ${markup}`);
  const game = await mod.getByRole("link", { name: "The game" }).evaluate(({ href }) => href);
  assert.equal(game, ann.url());
  await audit(mod, "queue");
  await follow(mod, "Their record");

  await impose(mod, "Warn", `Be polite ${markup}`, "Send the warning");
  await sees(pest, "A warning from the moderators");
  await pest.reload();
  await sees(pest, "A warning from the moderators");
  await audit(pest, "warning");
  await press(pest, "Inbox");
  await sees(pest, `Be polite ${markup}`);
  await press(pest, "I have read it");
  await gone(pest, "A warning from the moderators");
  await pest.reload();
  await sees(pest, "Your turn");
  assert.equal(await pest.getByText("A warning from the moderators").count(), 0);

  await impose(mod, "Mute", "insults", "Mute them");
  await say(pest, "again");
  await sees(pest, /You are muted until .*\d/);
  await impose(mod, "Lift the mute", "", "Lift it");
  await say(pest, "and again");
  await sees(ann, "and again");

  await propose(mod, "Ban", "more insults");
  await select(mod, "How long", "1 week");
  await audit(mod, "ban-form");
  await button(mod, "Ban them").dblclick();
  await sees(pest, /You are banned from this server until .*more insults/);
  await becomes(() => pest.getByText("Your turn").count(), 0);
  await becomes(
    () => pest.title(),
    (title) => assert.doesNotMatch(title, /Your turn/),
  );
  await audit(pest, "banned");
  await pest.reload();
  await sees(pest, /^You are banned from this server until/);
  await pest.evaluate(() => localStorage.clear());
  await pest.reload();
  await press(pest, "Inbox");
  await sees(pest, /You are banned from this server until/);

  await mod.reload();
  await sees(mod, /^Banned until/);
  // A ban can be changed without letting the player in first.
  await impose(mod, "Ban", "on second thoughts", "Ban them");
  await audit(mod, "record");
  await impose(mod, "Close the report", "banned for a week", "Close it");
  await follow(mod, "Reports");
  await sees(mod, "No report is open.");
  await follow(mod, "Log");
  await sees(mod, "banned for a week");
  const log = () => mod.locator(".rows li").allTextContents();
  await becomes(
    async () => (await log()).map((line) => /^(.*) · pest.*By mia, /.exec(line)?.[1]),
    ["Close the report", "Ban", "Ban", "Lift the mute", "Mute", "Warn"],
  );
  await audit(mod, "log");
  await ann.goto(`${rig.url}moderation`);
  await sees(ann, "For moderators");
});

scenario("two moderators on one report learn of each other's work", async (rig) => {
  await rig.serve();
  const [mia, max] = [await moderator(rig, "mia"), await moderator(rig, "max", phone)];
  const [ann] = [await rig.client("ann"), await rig.client("rude")];
  await ann.ask({ fileReport: { name: "rude", text: "That name" } });
  for (const page of [mia, max]) await page.goto(`${rig.url}moderation/rude`);

  await propose(max, "Ban", "the name");
  await impose(mia, "Warn", "Choose another name", "Send the warning");
  await press(max, "Ban them");
  await sees(max, "Nothing was done, because this has happened meanwhile");
  await max
    .getByRole("dialog")
    .getByText(/Warn · rude.*Choose another name.*By mia/)
    .waitFor();
  await audit(max, "meanwhile");
  await press(max, "Cancel");
  await sees(max, "Choose another name");
  await sees(max, "Not muted or banned.");

  await propose(max, "Close the report");
  await impose(mia, "Close the report", "", "Close it");
  await press(max, "Close it");
  await sees(max, "That report has been closed already.");

  await impose(max, "Rename", "polite", "Rename them");
  await sees(max, /The record of .polite/);
  await max.reload();
  await propose(max, "Sign-in link");
  await press(max, "Make the link");
  await max.getByRole("img", { name: "The link as a QR code" }).waitFor();
  await audit(max, "sign-in-link");
  const link = new URL(await max.getByLabel("The sign-in link", { exact: true }).inputValue());
  assert.equal(link.pathname, "/account");
  const proof = Object.fromEntries(new URLSearchParams(link.hash.slice(1)));
  await ann.ask({ signIn: { ...proof, token: "a new device's token" } });

  await max.goto(`${rig.url}moderation/mia`);
  await sees(max, "Only the operator can act on a moderator");
});

scenario("a block ends a challenge and hides a seek, until it is lifted", async (rig) => {
  await rig.serve();
  const ann = await rig.named("ann", phone);
  const pest = await rig.client("pest");
  const settings = { ruleset: tictactoe };
  await pest.want("seek", { settings });
  await button(ann, /^Play .pest.$/).waitFor();
  await pest.want("seek", { settings, opponent: "ann" });
  await sees(ann, "challenges you");
  await press(ann, "Inbox");
  await audit(ann, "challenge");
  await press(ann, "Block or report");
  await press(ann, "Block them");
  await gone(ann, "challenges you");
  await sees(ann, "Nobody is waiting for a game.");
  await button(ann, "Unblock them").waitFor();
  await ann.reload();
  await sees(ann, "Nobody is waiting for a game.");
  await assert.rejects(pest.want("seek", { settings, opponent: "ann" }), /UNWANTED/);

  await ann.goto(`${rig.url}players/pest`);
  await sees(ann, "blocked");
  await audit(ann, "blocked-profile");
  await press(ann, "Unblock or report");
  await press(ann, "Unblock them");
  await button(ann, "Block them").waitFor();
  await press(ann, "Close");
  await browse(ann, "Play");
  await button(ann, /^Play .pest.$/).waitFor();
});

scenario("the account page turns strangers away, and lists who is blocked", async (rig) => {
  await rig.serve();
  const ann = await rig.named("ann", phone);
  const [pest, annsOther] = [await rig.client("pest"), await rig.client(ann)];
  const challenge = () => pest.want("seek", { settings: { ruleset: tictactoe }, opponent: "ann" });
  const privacyIs = (wishes) =>
    becomes(async () => (await annsOther.ask({ getAccount: {} })).account.privacy, wishes);
  await annsOther.ask({ block: { name: "pest" } });
  await ann.locator(".me").click();
  await button(ann, /Unblock .pest/).waitFor();
  await ann.getByLabel("Take challenges from strangers").uncheck();
  await audit(ann, "privacy");
  await press(ann, /Unblock .pest/);
  await sees(ann, "You have blocked nobody.");
  await assert.rejects(challenge(), /UNWANTED/);

  await ann.reload();
  await ann.getByLabel("Take chat from strangers").uncheck();
  await ann.getByLabel("Take challenges from strangers").check();
  await privacyIs({ noChatFromStrangers: true });
  await ann.reload();
  await sees(ann, "You have blocked nobody.");
  await privacyIs({ noChatFromStrangers: true });
  await challenge();
  await sees(ann, "challenges you");
});

/** A rated game of Connect Four, which the second player resigns after those columns. */
async function ratedGame(clients, columns) {
  const settings = { ruleset: { width: 7, height: 6, k: 4, gravity: true }, rated: true };
  for (const client of clients) await client.want("seek", { settings });
  const [game] = await Promise.all(clients.map((client) => client.event("game")));
  const bySide = game.yourSide === "SIDE_A" ? clients : [...clients].reverse();
  for (const [ply, column] of [...columns].entries()) {
    const move = {
      gameId: game.id,
      revision: (game.revision ?? 0) + ply,
      cell: { col: column - 1 },
    };
    await bySide[ply % 2].ask({ move });
  }
  await clients[1].ask({ resign: { gameId: game.id } });
  return { gameId: game.id, first: bySide[0] };
}

scenario("a suspect's moves are compared with others', and they are disqualified", async (rig) => {
  await rig.serve("--house", "--trust", "127.0.0.1/32");
  const mod = await moderator(rig, "mia", { ...phone, viewport: { width: 320, height: 568 } });
  const players = [];
  for (const name of ["cheat", "ann", "bo", "cy"]) players.push(await rig.client(name));
  const [cheat, ann, bo, cy] = players;
  const { gameId, first } = await ratedGame([cheat, ann], "4444433552");
  await ratedGame([bo, cy], "4444117711");
  await ratedGame([cheat, ann], "44");

  await mod.goto(`${rig.url}players/cheat`);
  await follow(mod, "Their record");
  await sees(mod, "evidence, not a verdict");
  await button(mod, "Compare").dblclick();
  await sees(mod, "too few moves to rely on");
  await gone(mod, "Reviewing");
  await follow(mod, "Profile and games");
  await mod.goBack();
  await mod.reload();
  await sees(mod, "The others together");
  const { analysis } = await ann.ask({ analyse: { reviewGameId: gameId } });
  const counted = analysis.review.verdicts
    .filter((_, ply) => (ply % 2 === 0) === (first === cheat))
    .flatMap(({ enginesChoice }) => enginesChoice ?? []);
  assert.ok(counted.length > 0);
  const rows = await mod
    .locator("tbody tr")
    .evaluateAll((all) =>
      all.map((row) =>
        [...row.cells].map((cell) => cell.textContent.replace(/ \d{3,4}$/, "").trim()),
      ),
    );
  const share = Math.round((100 * counted.filter(Boolean).length) / counted.length);
  assert.match(rows[0][1], new RegExp(`^${share}% ±[2-5]\\d$`));
  assert.equal(rows[0][2], `${counted.length}`);
  // Ann played only the suspect, and their second game had no move that counts.
  assert.deepEqual(
    rows.map(([name, , , games]) => `${name} ${games}`),
    ["cheat 1", "The others together 2", "bo 1", "cy 1"],
  );
  await mod.locator("table").scrollIntoViewIfNeeded();
  await audit(mod, "evidence");

  await propose(mod, "Disqualify", "an engine");
  await sees(mod, "This cannot be undone.");
  await press(mod, "Disqualify them for good");
  await sees(mod, /^Disqualified\./);
  await mod.goto(`${rig.url}leaderboards/connect4`);
  await mod.getByRole("link", { name: "bo", exact: true }).waitFor();
  assert.equal(await mod.getByRole("link", { name: "cheat" }).count(), 0);
});

scenario("the operator's name, welcome, notice and games are the site's", async (rig) => {
  await rig.serve();
  const ann = await rig.named("ann", phone);
  await choose(ann, "Caro");
  await rig.server.kill();
  const name = "<b>Riverside</b> Five in a Row Society";
  await rig.serve(
    ...["--site-name", name, "--welcome", `Be kind.\nNo engines. ${markup}`],
    ...["--games", "renju+rif", "--games", "tictactoe", "--games", "9x9x5"],
    ...["--listed-tournaments", "moderators", "--rated-tournaments", "moderators"],
  );
  await sees(ann, "Be kind.");
  await becomes(() => ann.title(), name);
  await becomes(() => ann.locator(".brand").innerText(), name);
  await becomes(() => ann.locator(".welcome p").innerText(), `Be kind.\nNo engines. ${markup}`);
  await becomes(
    () => ann.locator(".tiles label > span").allTextContents(),
    ["Renju, RIF", "Tic-tac-toe", "9×9, 5 in a row"],
  );
  await becomes(() => ann.getByRole("radio", { name: "Renju, RIF" }).isChecked(), true);

  await order(rig, "notice", `Club night is on Friday ${markup}`);
  await sees(ann, `Club night is on Friday ${markup}`);
  await audit(ann, "site");
  await ann.getByText("Welcome to").click();
  await ann.waitForFunction(() => localStorage["inarow:/:welcome"]?.includes("Be kind"));
  await ann.reload();
  await sees(ann, "Club night is on Friday");
  assert.equal(await ann.getByText("Be kind.").isVisible(), false);
  const pair = [await rig.client("bo"), await rig.client("cy")];
  for (const client of pair) await client.want("seek", { settings: { ruleset: tictactoe } });
  await ann.goto(`${rig.url}games/${(await pair[0].event("game")).id}`);
  await sees(ann, "Club night is on Friday");
  const board = await ann.getByRole("grid").boundingBox();
  await order(rig, "notice");
  await gone(ann, "Club night is on Friday");
  await becomes(() => ann.getByRole("grid").boundingBox(), board);

  await ann.goto(`${rig.url}tournaments`);
  await press(ann, "New tournament");
  await sees(ann, "Only moderators list tournaments here.");
  assert.equal(await ann.getByRole("checkbox").count(), 0);
  await press(ann, "Create it");
  await sees(ann, "Renju, RIF · no clock · casual");
  await order(rig, "moderator", "ann");
  await ann.goto(`${rig.url}tournaments`);
  await press(ann, "New tournament");
  await ann.getByLabel("Anyone may enter").check();
  await press(ann, "Create it");
  await sees(ann, "open to all");
  await sees(ann, "Renju, RIF · no clock · rated");
});
