// The games that the page knows of: the player's own, and those that it shows.

import { type Refusal, isRefusal, wordedFor } from "../net/link";
import { type Actions, Choice, Closure, ErrorCode, OfferKind } from "../protocol";
import { choiceNews } from "../words/opening";
import { changed } from "./changes";
import { link, listen } from "./connection";
import { asSent, playerOf } from "./game";
import { complain } from "./notices";
import { place } from "./place";
import { play } from "./sound";
import { type Act, Table } from "./table";

export const tables = new Map<string, Table>();
/** Why a game that is wanted cannot be shown. */
export const unavailable = new Map<string, Refusal>();
/** How many parts of the page show each. */
const shown = new Map<string, number>();
const mostKept = 300;

export const offerNames: Partial<Record<OfferKind, string>> = {
  [OfferKind.DRAW]: "draw",
  [OfferKind.TAKEBACK]: "takeback",
  [OfferKind.REMATCH]: "rematch",
};

/** Those in which it is the player's turn come first, and the shortest of time. */
export function ownGames(): Table[] {
  // A player who has been put out, as by a ban, is not told what became of their games.
  if (link.state === "stopped") return [];
  return [...tables.values()]
    .filter((table) => table.isOurs && !table.game.ending)
    .sort(
      (one, next) =>
        +next.isOurTurn - +one.isOurTurn || one.clock(one.actor) - next.clock(next.actor),
    );
}

function fetchGame(gameId: string): void {
  link.ask("watch", { gameId }).catch((refusal: Refusal) => {
    unavailable.set(gameId, refusal);
    tables.delete(gameId);
    changed();
  });
}

/** No event carries `Game.chosen`, and it takes the rules to work it out. */
function refreshChosen(gameId: string): void {
  if (shown.has(gameId)) fetchGame(gameId);
}

/** Keeps a game up to date until what this returns is called. */
export function watch(gameId: string): () => void {
  const before = shown.get(gameId) ?? 0;
  shown.set(gameId, before + 1);
  if (before === 0) fetchGame(gameId);
  return () => {
    const left = (shown.get(gameId) ?? 1) - 1;
    if (left > 0) return void shown.set(gameId, left);
    shown.delete(gameId);
    const table = tables.get(gameId);
    if (table?.isOurs || table?.game.ending) return;
    table?.lose();
    void link.ask("unwatch", { gameId });
  };
}

export function sendMove(table: Table, act: Act): void {
  const { id: gameId, revision } = table.game;
  table.sent = act;
  table.objection = undefined;
  changed();
  const move = { ...act, cell: act.cell && asSent(act.cell, table.rules) };
  const asked = link.ask("move", { gameId, revision, ...move }).catch(wordedFor(table.rules));
  asked.catch((error) => {
    table.sent = undefined;
    if (!isRefusal(error, ErrorCode.GAME_OVER)) complain(error);
    changed();
  });
}

function forgetOld(): void {
  for (const [id, table] of tables) {
    if (tables.size <= mostKept) return;
    if (!shown.has(id) && (table.game.ending || !table.current)) tables.delete(id);
  }
}

/** A handler for an event of a game that the page is up to date with. */
function at<Event extends { gameId: string; actions?: Actions }>(
  handle: (table: Table, event: Event) => void,
) {
  return (event: Event) => {
    const table = tables.get(event.gameId);
    if (!table?.current) return;
    table.game.actions = event.actions ?? table.game.actions;
    handle(table, event);
  };
}

function sound(table: Table, kind: "move" | "end" | "call"): void {
  if (table.isOurTurn && kind === "move") play("turn");
  else if (table.isOurs || place().name === table.game.id) play(kind);
}

listen({
  welcome({ liveGameIds }) {
    for (const id of new Set([...shown.keys(), ...ownGames().map((table) => table.game.id)])) {
      if (!liveGameIds.includes(id)) fetchGame(id);
    }
  },
  lost: () => tables.forEach((table) => table.lose()),
  // The page's own clock may have stood still, and news may have waited to be read.
  woken: () => [...shown.keys()].filter((id) => !tables.get(id)?.game.ending).forEach(fetchGame),
  game(game) {
    unavailable.delete(game.id);
    const known = tables.get(game.id);
    if (known) return known.replace(game);
    tables.set(game.id, new Table(game));
    forgetOld();
  },
  moved: at((table, event) => {
    table.move(event);
    if (!event.last) sound(table, "move");
  }),
  chose: at((table, event) => {
    const { game, actor } = table;
    table.talk.push({ text: choiceNews(event, game, actor) });
    table.advance(event);
    const isOffer = event.choice === Choice.OFFER;
    if (!isOffer || table.actor !== actor) sound(table, "move");
    if (!isOffer) refreshChosen(game.id);
  }),
  takenBack: at((table, event) => {
    table.takeBack(event);
    table.talk.push({ text: "The move is taken back." });
    if (table.game.chosen.length > 0) refreshChosen(event.gameId);
  }),
  ended: at((table, event) => {
    table.end(event);
    sound(table, "end");
  }),
  timingChanged: at((table, { timing }) => table.time(timing)),
  offered: at((table, { offer }) => {
    table.offer(offer);
    if (offer?.by !== table.game.yourSide) sound(table, "call");
  }),
  offerClosed: at((table, { offer, closure }) => {
    table.game.offer = undefined;
    const name = offer && offerNames[offer.kind];
    if (name && closure === Closure.DECLINED) table.talk.push({ text: `The ${name} is declined.` });
  }),
  said: at((table, { by, text }) => table.talk.push({ by: playerOf(table.game, by)?.name, text })),
});
