import assert from "node:assert/strict";

import {
  alternate,
  audit,
  cell,
  choose,
  move,
  phone,
  press,
  scenario,
  sees,
  select,
} from "./rig.js";

const longName = "a_very_long_name_indeed";

scenario("every list can be read, at both sizes and in both themes", async (rig) => {
  await rig.serve("--house", "--trust", "127.0.0.1");
  const bot = (name, ...words) =>
    rig.start("inarow-bot", "play", rig.address, "--name", name, "--seed", "1", ...words);
  for (const [game, games] of [
    ["connect4", "12"],
    ["caro", "1"],
    ["gomoku", "2"],
    ["tictactoe", "1"],
  ]) {
    await Promise.all([
      bot(`${longName}1`, "--game", game, "--games", games, "--level", "classic").ended,
      bot(`${longName}2`, "--game", game, "--games", games, "--level", "easy").ended,
    ]);
  }
  await bot("deep-toe", "--game", "renju").printed(/waiting for/);
  await rig.start(
    "inarow",
    "tournament",
    "create",
    rig.address,
    "--title",
    "Friday <night>",
    "--game",
    "gomoku",
  ).ended;
  const screens = {
    "": "deep-toe",
    games: "Caro",
    leaderboards: `${longName}2`,
    "leaderboards/connect4/": `${longName}1`,
    players: "The computer, at 15 levels",
    [`players/${longName}1`]: "12 rated games",
    tournaments: "Friday <night>",
    learn: "Find the win",
    analyse: "Red to move",
    puzzles: "Puzzle 1 of",
    account: "You are a guest",
  };
  for (const [size, options] of [
    ["desktop", {}],
    ["phone", { ...phone, colorScheme: "dark" }],
  ]) {
    const page = await rig.visitor(rig.url, options);
    for (const [path, text] of Object.entries(screens)) {
      await page.goto(rig.url + path);
      await sees(page, text);
      await audit(page, `${size}-${path.replaceAll("/", "-") || "home"}`);
    }
    await page.goto(`${rig.url}players`);
    await page.getByLabel("Find a player").fill("A_VERY");
    await sees(page, `${longName}2`);
  }
});

scenario(
  "a challenge leads to a rated game, whose end a spectator sees on the first page",
  async (rig) => {
    await rig.serve();
    const [ann, bo, guest] = [await rig.named("ann"), await rig.named("bo"), await rig.visitor()];
    await ann.getByRole("link", { name: "bo", exact: true }).click();
    await press(ann, "Challenge");
    await select(ann, /^Game/, "Tic-tac-toe");
    await audit(ann, "challenge");
    await press(ann, "Send the challenge");
    await press(bo, "Accept");
    await alternate([ann, bo], ["a1", "a2", "b1", "b2"]);
    const card = guest.locator("section", { hasText: "In play" }).locator(".card");
    await card.focus();
    await move(ann, "c1");
    await card.locator(".winning").waitFor({ state: "attached" });
    assert.ok(await card.evaluate((element) => element === document.activeElement));
    await sees(ann, "+162");
  },
);

scenario("a tournament is created, entered and played to its end", async (rig) => {
  await rig.serve();
  const [ann, bo] = [await rig.named("ann"), await rig.named("bo", phone)];
  await choose(ann, "Tic-tac-toe");
  await ann.getByRole("link", { name: "Tournaments" }).click();
  await press(ann, "New tournament");
  await ann.getByLabel("Title").fill("Class 9b");
  await audit(ann, "new-tournament");
  await press(ann, "Create it");
  await bo.goto(await ann.getByLabel("The tournament’s link", { exact: true }).inputValue());
  for (const page of [ann, bo]) await press(page, "Enter the tournament");
  await sees(ann, "2 entrants");
  await audit(ann, "tournament-open");
  await press(ann, "Start the games");
  for (const isLast of [false, true]) {
    await Promise.all([ann, bo].map((page) => sees(page, /Your turn|to move/)));
    const annStarts = await ann.locator(".playable").isVisible();
    await alternate(annStarts ? [ann, bo] : [bo, ann], ["a1", "a2", "b1", "b2", "c1"]);
    for (const page of isLast ? [] : [ann, bo]) await press(page, "Ready now");
  }
  await bo.getByRole("link", { name: "Standings" }).click();
  await sees(bo, "2 share first place");
  await audit(bo, "phone-tournament");
});

scenario("a drill corrects a slip, and goes on to the next", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor(`${rig.url}learn`);
  await move(page, "a1");
  await sees(page, "Try again.");
  await cell(page, "a1, free").waitFor();
  await move(page, "c3");
  await press(page, "Next drill");
  await sees(page, "Drill 2 of 9");
});

scenario("a server with a key asks for it, and one for watching offers no game", async (rig) => {
  await rig.serve("--registration-key", "class 9b");
  const page = await rig.visitor(rig.url, phone);
  await press(page, "Make a link");
  await page.getByLabel("Your name").fill("ann");
  await page.getByLabel("The server’s key").fill("wrong");
  await press(page, "Take this name");
  await sees(page, "needs its key");
  await audit(page, "phone-key");
  await page.getByLabel("The server’s key").fill("class 9b");
  await press(page, "Take this name");
  await sees(page, "Send this link");

  await rig.server.kill();
  await rig.serve("--watch-only");
  await page.goto(rig.url);
  await sees(page, "is for watching");
  assert.equal(await page.getByRole("button", { name: "Make a link" }).count(), 0);
});

scenario("a newcomer is told why a name is refused", async (rig) => {
  await rig.serve();
  await rig.named("Alice");
  const page = await rig.visitor(`${rig.url}account`);
  for (const [name, cause] of [
    ["admin", "one of the server's own"],
    ["AIice", "looks too much like Alice"],
  ]) {
    await page.getByLabel("Your name").fill(name);
    await press(page, "Take this name");
    await sees(page, cause);
  }
});
