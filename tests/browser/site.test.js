import assert from "node:assert/strict";

import {
  alternate,
  audit,
  becomes,
  cell,
  choose,
  follow,
  move,
  phone,
  press,
  scenario,
  sees,
  select,
  signInOf,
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
    await page.getByLabel("Find a player").pressSequentially("_long_name_indeed1");
    await page.locator("[aria-live]").getByText(`${longName}2`).waitFor({ state: "hidden" });
    await page.locator("[aria-live]").getByText(`${longName}1`).waitFor();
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
    await press(bo, "Inbox");
    await press(bo, "Accept");
    await alternate([ann, bo], ["a1", "a2", "b1", "b2"]);
    const card = guest.locator("section", { hasText: "In play" }).locator(".card");
    await card.focus();
    await move(ann, "c1");
    await card.locator(".winning").waitFor({ state: "attached" });
    await becomes(() => card.evaluate((element) => element === document.activeElement), true);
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
    const [annStarts] = await becomes(
      () => Promise.all([ann, bo].map((page) => page.locator(".playable").isVisible())),
      ([one, other]) => assert.notEqual(one, other),
    );
    const played = ann.url();
    await alternate(annStarts ? [ann, bo] : [bo, ann], ["a1", "a2", "b1", "b2", "c1"]);
    // The page itself presses, since the button goes when the server's eight seconds are up.
    const hurry = (played) => {
      if (location.href !== played) return true;
      document.querySelector(".slot.call .count")?.click();
      const buttons = [...document.querySelectorAll("dialog button")];
      buttons.find(({ textContent }) => textContent === "Ready now")?.click();
    };
    if (!isLast)
      await Promise.all(
        [ann, bo].map((page) => page.waitForFunction(hurry, played, { polling: 200 })),
      );
  }
  await bo.getByRole("link", { name: "Standings" }).click();
  await sees(bo, /(ann. and .bo|bo. and .ann). share first place/);
  await audit(bo, "phone-tournament");
});

scenario(
  "a drill corrects a slip, marks its hint, and keeps the player's progress",
  async (rig) => {
    await rig.serve("--house");
    const page = await rig.visitor(`${rig.url}learn`);
    await move(page, "a1");
    await sees(page, "Try again.");
    await cell(page, "a1, free").waitFor();
    await press(page, "Hint");
    await cell(page, "c3, free, recommended").waitFor();
    await move(page, "c3");
    await press(page, "Next drill");
    await sees(page, "Drill 2 of 9");

    // It is saved without Next, and counted once however often its link is opened.
    await page.goto(`${rig.url}learn?drill=5`);
    for (const name of ["b3", "a1", "c2"]) await move(page, name);
    await sees(page, "A draw: solved.");
    await page.reload();
    await sees(page, "A draw: solved.");
    await follow(page, "Learn");
    await sees(page, "Drill 6 of 9");
    await press(page, "Start over");
    await press(page, "Close");
    const saved = () => page.evaluate(() => JSON.parse(localStorage["inarow:/:drills"]));
    await becomes(saved, { index: 5, unaided: 1, isFinished: false });
    await press(page, "Start over");
    await audit(page, "start-over");
    await press(page, "Yes, start over");
    await sees(page, "Drill 1 of 9");
    await becomes(saved, { index: 0, unaided: 0, isFinished: false });
  },
);

scenario("a page that cannot be fetched says so, and comes with another try", async (rig) => {
  await rig.serve();
  const [page, other] = [await rig.visitor(), await rig.visitor()];
  for (const [part, spoil] of [
    [/more\.js/, (route) => route.abort()],
    // As a tab asks that was opened before an upgrade.
    [/more\./, (route) => route.continue({ url: `${route.request().url()}0` })],
  ]) {
    await page.goto(rig.url);
    await page.route(part, spoil);
    await follow(page, "Players");
    await sees(page, "This page could not be loaded");
    await page.unroute(part);
    await press(page, "Reload");
    await page.getByLabel("Find a player").waitFor();
  }
  await sees(other, "Play a friend");
  await rig.server.kill();
  await follow(other, "Tournaments");
  await sees(other, "This page could not be loaded");
  await audit(other, "not-loaded");
  await rig.serve();
  await sees(other, "New tournament");
});

scenario("a server with a key asks for it, and one for watching offers no game", async (rig) => {
  await rig.serve("--registration-key", "class 9b");
  const page = await rig.visitor(rig.url, phone);
  await press(page, "Make a link");
  await page.getByLabel("Your name").fill("ann");
  await page.getByLabel("The server’s key").fill("wrong");
  await press(page, "Take this name");
  await sees(page, "needs this server’s key");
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
    ["admin", "one of the server’s own"],
    ["AIice", /looks too much like .Alice/],
  ]) {
    await page.getByLabel("Your name").fill(name);
    await press(page, "Take this name");
    await sees(page, cause);
  }
});

scenario("what version 0.1.0 left in a browser opens as it was", async (rig) => {
  await rig.serve("--house");
  const { name, token } = await signInOf(await rig.named("ann"));
  const page = await rig.visitor(`${rig.url}account`);
  await sees(page, "You are a guest");
  const rules = {
    width: 3,
    height: 3,
    k: 3,
    gravity: false,
    exact: false,
    renju: false,
    caro: false,
  };
  const [b2, b1, a1] = [
    { row: 1, col: 1 },
    { row: 2, col: 1 },
    { row: 2, col: 0 },
  ];
  const branches = [{ cell: b2, next: [b1, a1].map((cell) => ({ cell, next: [] })) }];
  const win = {
    rules,
    start: [b2, b1],
    moves: 3,
    solution: a1,
    key: "tictactoe b2 b1",
    gameId: "x",
  };
  const custom = { width: 9, height: 8, k: 4, gravity: true };
  const clock = { baseMs: 420_000, incrementMs: 2000 };
  const seek = { settings: { ruleset: { ...custom, pie: true }, clock, rated: true } };
  const stored = {
    localStorage: {
      identity: { name, token },
      setup: { game: "custom", custom, opening: "swap2", clock, ownClock: true, first: "me" },
      "missed-wins": { searched: ["x"], unsolved: [win] },
    },
    sessionStorage: {
      analyses: { trees: [{ rules, branches, line: [b2, a1], ply: 2 }] },
      waits: { all: [{ id: "18446744073709551615", request: { seek }, sent: true }] },
    },
  };
  await page.evaluate((areas) => {
    for (const [area, values] of Object.entries(areas))
      for (const [name, value] of Object.entries(values))
        window[area].setItem(`inarow:/:${name}`, JSON.stringify(value));
    location.href = "/";
  }, stored);
  await sees(page, "Waiting for an opponent 9×8, 4 in a row, discs drop, pie rule · 7+2 · rated");
  await press(page, "Cancel");
  await follow(page, "Puzzles");
  await sees(page, "X to move: win in 3");
  await move(page, "a1");
  await sees(page, "Right: a1");
  await follow(page, "Analyse");
  await cell(page, "a1, O, move 2").waitFor();
  await becomes(() => page.locator(".tree button").count(), 3);
  await follow(page, "Play");
  await press(page, "Make a link");
  await sees(page, "9×8, 4 in a row, discs drop, swap2 · 7+2 · casual");
  await page.locator(".me").getByText("ann").waitFor();
});

scenario("a page that the server tells to slow down still shows everything", async (rig) => {
  await rig.serve("--request-rate", "2/1s");
  const page = await rig.named("ann");
  await page.goto(`${rig.url}players`);
  await page.getByLabel("Find a player").pressSequentially("ann");
  await page.locator("[aria-live]").getByRole("link", { name: "ann" }).click();
  await sees(page, "No public game has finished yet.");
  await sees(page, "You have finished no game yet.");
  assert.equal(await page.locator(".trouble, .notice").count(), 0);
});

scenario("a page that finds an older server asks to be loaded again", async (rig) => {
  await rig.serve();
  const page = await rig.visitor("about:blank");
  // The reply to request 1: a Welcome that has only its protocol version.
  const welcome = Buffer.from([0x08, 1, 0x12, 2, 0x08, 1]);
  await page.routeWebSocket(/\/ws\?/, (socket) => socket.onMessage(() => socket.send(welcome)));
  await page.goto(rig.url);
  await sees(page, "Reload it.");
});
