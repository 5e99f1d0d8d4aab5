// The page's part of the table that every interface is held to, and what it says of endings.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  audit,
  becomes,
  move,
  phone,
  press,
  scenario,
  sees,
  startMatch,
  tab,
  tictactoe,
} from "./rig.js";

const rows = readFileSync(new URL("../support/actions.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"))
  .map((line) => [line, ...line.split("|").map((part) => part.split(" ").filter(Boolean))]);

/** What stands for each action, in the table's order. */
const controls = {
  resign: /^Resign$/,
  abort: /^Call off$/,
  offer_draw: /^Offer a draw$/,
  ask_takeback: /^Take back$/,
  offer_rematch: /^Rematch$/,
  answer_offer: /^Accept the/,
  chat: /^Send$/,
  hint: /^Hint$/,
  review: /^Review$/,
};

/** Each action that has a button, with its place. */
async function offeredBy(page) {
  const buttons = await page
    .locator(".panes button:enabled")
    .evaluateAll((all) =>
      all.map((each) => ({ text: each.textContent, ...each.getBoundingClientRect().toJSON() })),
    );
  return Object.entries(controls).flatMap(([action, text]) =>
    buttons.filter((each) => text.test(each.text)).map((box) => ({ action, ...box })),
  );
}

const settings = { ruleset: tictactoe };

const starts = {
  async casual([host, friend]) {
    await host.want("invite", { settings });
    let opened;
    while (!opened?.code) opened = await host.event("seekOpened");
    await friend.want("accept", { code: opened.code });
  },
  async rated(clients) {
    for (const each of clients) await each.want("seek", { settings: { ...settings, rated: true } });
  },
  tournament: startMatch,
  computer: ([player]) =>
    player.want("seek", { settings, opponent: "computer-easy", side: "SIDE_A" }),
};

/** Starts a game of that kind. Returns its id, and who has X and O. */
async function start(kind, clients) {
  await starts[kind](clients);
  const players = kind === "computer" ? clients.slice(0, 1) : clients;
  const [{ id, a }] = await Promise.all(players.map((each) => each.event("game")));
  const [X, O] = a.player.name === players[0].name ? players : [...players].reverse();
  return { id, X, O };
}

const actsOnPage = {
  draw: (page) => press(page, "Offer a draw"),
  takeback: (page) => press(page, "Take back"),
  rematch: (page) => press(page, "Rematch"),
  resign: (page) => press(page, "Resign").then(() => press(page, "Yes, resign")),
};

function requestFor(act, gameId, revision) {
  if (act === "resign") return { resign: { gameId } };
  if (actsOnPage[act]) return { makeOffer: { gameId, kind: `OFFER_KIND_${act.toUpperCase()}` } };
  return { move: { gameId, revision, cell: { row: 3 - act[1], col: "abc".indexOf(act[0]) } } };
}

/** The page's own player acts on the page, and any other through the protocol. */
async function playOut(page, seat, game, history) {
  let plies = 0;
  for (const word of history) {
    const [side, act] = word.includes(":") ? word.split(":") : ["XO"[plies % 2], word];
    if (side === seat) await (actsOnPage[act] ? actsOnPage[act](page) : move(page, act));
    else if (act !== "*") await game[side].ask(requestFor(act, game.id, plies));
    const sign = act === "resign" ? ".status.over" : ".offers > *";
    const shown = actsOnPage[act] ? sign : `.moves li:nth-child(${++plies})`;
    await page.locator(shown).waitFor({ state: "attached" });
  }
  if (plies === 5) await page.locator(".status.over").waitFor();
}

scenario(
  "the page offers what the table says, and no button takes another's place",
  async (rig) => {
    await rig.serve("--house");
    const small = { ...phone, viewport: { width: 390, height: 720 } };
    const contexts = new Map([[undefined, (await rig.visitor("about:blank", small)).context()]]);
    const clients = [];
    for (const name of ["ann", "bo"]) {
      const page = await rig.named(name, small);
      clients.push(await rig.client(page));
      contexts.set(clients.at(-1), page.context());
      await page.close();
    }
    const columns = {};
    assert.ok(rows.length > 0);
    for (const [index, [line, [kind], [seat], history, expected]] of rows.entries()) {
      const game = await start(kind, clients);
      const page = await tab(contexts.get(game[seat]), `${rig.url}games/${game.id}`);
      await page.locator(".status").waitFor();
      await playOut(page, seat, game, history);
      const offers = (message) =>
        becomes(
          () => offeredBy(page),
          (all) =>
            assert.deepEqual(
              all.map(({ action }) => action),
              expected,
              message,
            ),
        );
      const offered = await offers(line);
      if (process.env.INAROW_SCREENSHOTS || index === 0) await audit(page, `actions-${index}`);

      await page.reload();
      await page.locator(".status").waitFor();
      await offers(`reloaded: ${line}`);

      if (!(await page.locator(".status.over").isVisible())) {
        const inRow = offered.filter(({ action }) => !["chat", "answer_offer"].includes(action));
        for (const { action, left, top, height } of inRow) {
          assert.equal(left, (columns[action] ??= left), `${action} has moved: ${line}`);
          assert.ok(top === inRow[0].top && height < 45, `${action} needs a second line: ${line}`);
        }
        await game.X.ask({ resign: { gameId: game.id } });
      }
      await page.close();
    }
    const { hint, ...others } = columns;
    assert.equal(hint, others.offer_draw);
    assert.equal(new Set(Object.values(others)).size, 4);
  },
);

/** Ann's page at a game of a tournament, in which she has X. */
async function inTournament(rig, games = 1) {
  const page = await rig.named("ann");
  const clients = [await rig.client(page), await rig.client("bo")];
  const tournamentId = await startMatch(clients, games);
  const { id, yourSide } = await clients[0].event("game");
  assert.equal(yourSide, "SIDE_A");
  await page.goto(`${rig.url}games/${id}`);
  return { page, clients, tournamentId, id };
}

scenario("a game that its organiser stops says so, though both have moved", async (rig) => {
  await rig.serve();
  const { page, clients, tournamentId, id } = await inTournament(rig);
  await playOut(page, "X", { id, O: clients[1] }, ["b2", "a1"]);
  await clients[0].ask({ stopTournament: { tournamentId } });
  await sees(page, "Its tournament was stopped. It counts for nobody.");
  await page.reload();
  await sees(page, "Its tournament was stopped. It counts for nobody.");
});

scenario(
  "a player who is there, but misses a first move, is not told that they left",
  async (rig) => {
    await rig.serve("--first-move-time", "2s");
    const { page } = await inTournament(rig);
    await sees(page, "You did not move in time.");
  },
);

scenario("an entrant who is removed in mid-game is not called to the next one", async (rig) => {
  await rig.serve();
  const { page, clients, tournamentId } = await inTournament(rig, 2);
  await clients[0].ask({ attend: { tournamentId, attendance: "ATTENDANCE_PRESENT" } });
  await sees(page, "Your turn");
  await clients[0].ask({ removeEntrant: { tournamentId, name: "ann" } });
  await sees(page, "You lost on being removed from the tournament.");
  await sees(page.locator(".inbox"), /An arbiter has removed you|is over/);
  assert.equal(await page.getByText("You play on in").count(), 0);
});
