import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { audit, becomes, follow, openPane, phone, press, scenario, sees, select } from "./rig.js";

scenario("a match's folder opens at its table, and leads to one entrant's losses", async (rig) => {
  const out = join(rig.folder, "out");
  const match = rig.start(
    "inarow",
    "match",
    "sure=classic",
    "José=random",
    "lost=json:/no/such/bot",
    "--keep-going",
    "--games",
    "10",
    "--seed",
    "1",
    "--clock",
    "1m/move",
    "--json",
    "--out",
    out,
  );
  await once(match.child, "close");
  const losses = Number(await match.printed(/"standing","name":"José".*?"losses":(\d+)/));
  const web = rig.start("inarow", "web", "--match", out, "--no-open");
  const page = await rig.visitor(await web.printed(/The match is at (\S+) /));
  await sees(page, "30 games");
  await follow(page, "José");
  await sees(page, `${losses} lost`);
  await page.locator(".card").nth(19).waitFor();
  await sees(page, "lost by a crash");
  await follow(page, "Show only losses");
  await page.reload();
  await page.locator(".card").first().waitFor();
  await becomes(() => page.locator(".card").count(), losses);
  await audit(page, "entrant");
  await page.locator(".card").first().click();
  await sees(page, /sure.* wins/);
});

// It scores three moves, the last of them hugely, and then fails.
const talker = `
const scores = [-3, 5, 1e300];
console.log("ready");
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (scores.length === 0) throw new Error("<b>out of ideas</b>");
  const comment = "<i>Hm.</i> " + "m".repeat(3000);
  console.log(JSON.stringify({ move: JSON.parse(line).legal[0], score: scores.shift(), comment }));
});`;

scenario(
  "a match's game shows its set moves and a bot's notes, and the teacher why",
  async (rig) => {
    const [out, bot, openings] = ["out", "bot.cjs", "openings"].map((name) =>
      join(rig.folder, name),
    );
    writeFileSync(bot, talker);
    writeFileSync(openings, "4 4\n");
    const rules = ["--game", "connect4", "--games", "1", "--clock", "1m/move", "--seed", "1"];
    const entrants = [`cy=json:${process.execPath} ${bot}`, "random"];
    await rig.start("inarow", "match", ...entrants, ...rules, "--openings", openings, "--out", out)
      .ended;
    const web = rig.start("inarow", "web", "--match", out, "--no-open");
    const page = await rig.visitor(await web.printed(/The match is at (\S+) /), phone);
    await follow(page, "cy");
    await page.locator(".card").first().click();
    await sees(page, "it exited with status 1");
    await sees(page, "Error: <b>out of ideas</b>");
    await sees(page, "Set opening moves: 2");
    await audit(page, "fault");

    await openPane(page, "Moves");
    await becomes(() => page.locator(".moves li", { hasText: /set$/ }).count(), 2);
    await press(page, /^7\./);
    await sees(page, "Score: 1E300");
    await sees(page, "<i>Hm.</i>");
    const line = page.getByRole("img", { name: /scores, on its own scale/ }).locator(".line");
    const depths = (path) => path.match(/(?<= )[\d.]+/g).map(Math.round);
    await becomes(async () => depths(await line.getAttribute("d")), [65, 47, 28, 17, 6]);
    await audit(page, "bot-notes");

    const student = await rig.visitor(page.url().replace("127.0.0.1", "games.test"));
    await sees(student, "Score: 1E300");
    assert.equal(await student.getByText("out of ideas").count(), 0);
    await student.getByRole("link", { name: "Match · Round 1" }).click();
    await sees(student, "1 game");
  },
);

scenario("a ladder made on the page shows its bots' ratings, version by version", async (rig) => {
  await rig.serve();
  const teacher = await rig.named("teacher");
  await teacher.goto(`${rig.url}tournaments`);
  await press(teacher, "New tournament");
  await select(teacher, "Format", "Ladder");
  await teacher.getByLabel("Title").fill("Autumn term");
  await press(teacher, "Create it");
  await sees(teacher, "Nobody has entered yet.");
  const link = await teacher
    .getByLabel("The tournament’s link")
    .first()
    .evaluate((field) => field.value ?? field.textContent);
  const play = (name, ...words) =>
    rig.start(
      "inarow-bot",
      "play",
      `${rig.address}/${link.split("/").at(-1)}`,
      "--name",
      name,
      ...words,
    );
  play("steady", "--level", "easy");
  for (const level of ["random", "classic"]) {
    assert.deepEqual(await play("ann", "--level", level, "--games", "20").ended, [0, null]);
  }
  await sees(teacher, "40 games");
  await teacher.getByRole("img", { name: /Ratings by version: \d+, \d+/ }).waitFor();
  await audit(teacher, "ladder");
  const guest = await rig.visitor(teacher.url(), phone);
  await follow(guest, "ann");
  await sees(guest, "level random");
  await sees(guest, "v2 level classic");
  await guest.locator(".card").getByText("v2").first().waitFor();
  await play("ann", "--engine", "json:false", "--bot-version", "typo").ended;
  await sees(guest, /v3 typo.*could not start/);
  await sees(teacher, "could not start");
  await audit(guest, "ladder-entrant");
});

scenario("a bot says what it takes, and a challenge to it starts from that", async (rig) => {
  await rig.serve();
  const range = ["--accept", "gomoku", "--accept", "caro", "--accept-clocks", "3+2..10+5"];
  rig.start("inarow-bot", "play", rig.address, "--name", "deep", "--level", "random", ...range);
  const page = await rig.named("ann", phone);
  await sees(page, "Gomoku, Caro · 3+2 to 10+5 · rated, casual");
  await page.getByText("Bots to challenge").scrollIntoViewIfNeeded();
  await audit(page, "takers");
  await press(page, /Challenge .deep/);
  const clocks = page.getByRole("dialog").getByLabel("Clock").locator("option");
  await becomes(() => clocks.allTextContents(), ["3+2", "10 s a move", "5+3", "10+5"]);
  await audit(page, "taker-challenge");
  await page.goto(`${rig.url}players/deep`);
  await sees(page, "3+2 to 10+5");
  await press(page, "Challenge");
  await select(page, "Game", "Caro");
  await press(page, "Send the challenge");
  await page.locator(".playable").waitFor();
  await becomes(() => page.locator(".facts").first().textContent(), "Caro · 5+3 · rated");
});
