import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  alternate,
  audit,
  cell,
  choose,
  inviteTo,
  move,
  openPane,
  phone,
  press,
  scenario,
  sees,
  select,
  startMatch,
  tab,
  tictactoe,
} from "./rig.js";

const link = (page, name) => page.getByRole("link", { name }).first().click();

async function resign(page) {
  await press(page, "Resign");
  await press(page, "Yes, resign");
}

scenario(
  "a sentence at the board is chat, and a changed offer cannot be taken by a slip",
  async (rig) => {
    await rig.serve();
    const [ann, bo] = [await rig.named("ann"), await rig.named("bo")];
    await inviteTo(ann, bo);
    await alternate([ann, bo], ["column 4", "column 4"]);
    await ann.locator(".playable").waitFor();
    await ann.locator("[role=gridcell][tabindex='0']").focus();
    await ann.keyboard.type("ok very good\n");
    await sees(bo, "ok very good");
    assert.equal(await ann.locator("[role=gridcell][aria-label*=free]").count(), 40);

    await press(bo, "Take back");
    await sees(ann, "asks for a takeback");
    await press(bo, "Offer a draw");
    await ann.locator(".offer button.primary:disabled").waitFor();
    await press(ann, "Decline");
    await sees(bo, "The draw is declined.");
  },
);

scenario(
  "a best of three with the terminal: the link brings the browser back, and the record is saved",
  async (rig) => {
    await rig.serve();
    const ann = rig.start(
      "inarow",
      "host",
      "--on",
      rig.address,
      "--name",
      "ann",
      "--best-of",
      "3",
      "--json",
    );
    const invitation = await ann.printed(/"link":"([^"]+)"/);
    const first = await rig.visitor(invitation, phone);
    await sees(first, "best of 3");
    await press(first, "Accept and play");
    ann.type("b2");
    await move(first, "a1");
    await resign(first);
    await first.locator(".far .wins", { hasText: "1" }).waitFor();
    const context = first.context();
    await first.close();

    const page = await tab(context, invitation);
    await sees(page, "Best of 3");
    assert.deepEqual(await page.locator(".seat .wins").allTextContents(), ["1", "0"]);
    await audit(page, "phone-series");
    await press(page, "Accept the next game");
    await move(page, "b2");
    ann.type("a1");
    await cell(page, "a1, O").waitFor();
    await resign(page);
    await sees(page, "wins the series 2–0.");
    await openPane(page, "More");
    await page.getByText("Share or save this game").click();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      link(page, "Save its record"),
    ]);
    const replay = rig.start("inarow", "replay", await file.path());
    await replay.printed(/2\. ann plays a1/);
    assert.equal(JSON.parse(readFileSync(await file.path(), "utf8")).reason, "resign");
  },
);

scenario("seekers see a near match, and play the computer until somebody comes", async (rig) => {
  await rig.serve("--house");
  const ann = await rig.named("ann");
  await press(ann, "5+3");
  await press(ann, "Play the computer meanwhile");
  await sees(ann, "computer-classic");
  await sees(ann, "Waiting for an opponent");
  const bo = await rig.named("bo", phone);
  await press(bo, "1+1");
  await sees(bo, "A near match");
  await audit(bo, "phone-near-match");
  await press(bo, "Play that instead");
  await ann.locator(".seat.far").getByText("bo").waitFor();
  await sees(ann, "left for this move");
});

scenario(
  "slow games are listed, outlast a closed page and a restart, and a loss is told",
  async (rig) => {
    await rig.serve();
    let ann = await rig.named("ann");
    const bo = await rig.named("bo");
    await choose(ann, "Tic-tac-toe");
    await select(ann, "Clock", "3 days a move");
    for (let games = 0; games < 2; ++games) {
      await inviteTo(ann, bo);
      await link(ann, "inarow");
    }
    await sees(ann, "your turn, 2 d 23 h left");
    await audit(ann, "slow-games");
    await link(ann, "your turn");
    await move(ann, "b2");
    await link(ann, "Next game");
    await move(ann, "a3");
    await cell(bo, "a3, X").waitFor();
    const context = ann.context();
    await ann.close();
    await rig.server.kill();
    await rig.serve();
    await move(bo, "b2");
    await resign(bo);
    await sees(bo, "You resigned");
    ann = await tab(context, rig.url);
    await sees(ann, "ended while you were away");
    await sees(ann, "their turn");
    await link(ann, "See it");
    await sees(ann, "You win!");
    await link(ann, "inarow");
    await ann.getByText("ended while you were away").waitFor({ state: "hidden" });

    await link(bo, "inarow");
    await link(bo, "your turn");
    await move(bo, "a1");
    await resign(bo);
    await sees(ann, "ended while you were away");
  },
);

scenario(
  "a listed tournament: entered from the lobby, an entrant removed, a bye and the result",
  async (rig) => {
    await rig.serve();
    const host = await rig.named("host");
    await link(host, "Tournaments");
    await press(host, "New tournament");
    await host.getByLabel("Title").fill("Friday");
    await select(host, "Games a meeting", "1");
    await host.getByLabel("Rounds", { exact: true }).fill("1");
    await host.getByLabel("Anyone may enter").check();
    await press(host, "Create it");
    const [ann, bo, cy, di] = [
      await rig.named("ann"),
      await rig.named("bo"),
      await rig.named("cy", phone),
      await rig.named("di"),
    ];
    for (const page of [ann, bo, cy, di]) {
      await link(page, "Friday");
      await press(page, "Enter the tournament");
      await sees(page, "You are in.");
    }
    assert.equal(await ann.getByText("The link for entrants").count(), 0);
    await sees(host, "4 entrants");
    await host.getByText("Arbiter’s tools").click();
    await audit(host, "organiser");
    await press(host, "Remove an entrant");
    await select(host.getByRole("dialog"), "Player", "di");
    await press(host, "Make the ruling");
    await sees(di, "An arbiter has removed you");
    await link(cy, "inarow");
    await press(host, "Start the games");
    await sees(cy.locator(".inbox"), "You have a bye");
    await link(cy, "See it");
    await sees(cy, "round 1 of 1");
    await audit(cy, "phone-bye");
    await press(ann, "Offer a draw");
    await press(bo, "Accept the draw");
    await sees(cy, "You are number 1 of 3, with 1 point.");
    await link(ann, "See the result");
    await sees(ann, "You are number 2 of 3, with ½ points.");
  },
);

scenario("a code that an earlier release stored leads on, and a ladder's does too", async (rig) => {
  await rig.serve();
  const page = await rig.named("ann");
  const [ann, bo] = [await rig.client(page), await rig.client("bo")];
  const tournamentId = await startMatch([ann, bo], 2);
  const { code } = (await ann.ask({ getTournament: { tournamentId } })).tournament.summary;
  const codes = JSON.stringify({ [tournamentId]: code });
  await page.evaluate((codes) => localStorage.setItem("inarow:/:codes", codes), codes);
  const first = await bo.event("game");
  await page.goto(`${rig.url}games/${first.id}`);
  await sees(page, "Your turn");
  await bo.ask({ resign: { gameId: first.id } });
  await sees(page.locator(".inbox"), /You play on in|Waiting for .bo/);
  await ann.ask({ stopTournament: { tournamentId } });
  await sees(page.locator(".inbox"), "has been called off");

  const settings = { format: "FORMAT_LADDER", game: { ruleset: tictactoe } };
  const ladder = (await bo.ask({ createTournament: { nonce: 1, settings } })).tournamentCreated;
  await page.goto(`${rig.url}join/${ladder.code}`);
  await press(page, "Enter the tournament");
  await bo.want("accept", { code: ladder.code });
  const { id: gameId } = await bo.event("game");
  await page.waitForURL(`**/games/${gameId}`);
  await bo.ask({ resign: { gameId } });
  await sees(page.locator(".inbox"), /goes on in a moment|Waiting for your next game/);
});
