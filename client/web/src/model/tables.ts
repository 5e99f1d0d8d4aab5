// The games that the page knows of: the player's own, and those that it shows.

import { type Refusal, isRefusal, wordedFor } from "../net/link";
import { type Actions, Choice, Closure, ErrorCode } from "../protocol";
import { t } from "../words/language";
import { choiceNews } from "../words/opening";
import { declinedText } from "../words/play";
import { changed } from "./changes";
import { link, listen } from "./connection";
import { asSent, other } from "./game";
import { complain } from "./notices";
import { place } from "./place";
import { play } from "./sound";
import { type Act, Table } from "./table";
import { clearLines, hear, note } from "./talk";

export const tables = new Map<string, Table>();
/** Why a game that is wanted cannot be shown. */
export const unavailable = new Map<string, Refusal>();
/** How many parts of the page show each. */
const shown = new Map<string, number>();
const mostKept = 300;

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

function sendMove({ game: { id: gameId, revision }, rules }: Table, act: Act): Promise<unknown> {
  const move = { ...act, cell: act.cell && asSent(act.cell, rules) };
  const asked = link.ask("move", { gameId, revision, ...move }).catch(wordedFor(rules));
  asked.catch((error) => isRefusal(error, ErrorCode.GAME_OVER) || complain(error));
  return asked;
}

/** A player who waits at a quick game sends nothing, and so would not notice a dead network. */
function keepListening(): void {
  const table = tables.get(place().name);
  const isWaiting = table?.isOurs && !table.game.ending && !table.isSlow;
  if (isWaiting && !document.hidden) link.probe(900);
}
setInterval(keepListening, 200);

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
    for (const remark of game.chat) hear(game, remark);
    const known = tables.get(game.id);
    if (known) return known.replace(game);
    tables.set(game.id, new Table(game, sendMove));
    forgetOld();
  },
  moved: at((table, event) => {
    table.move(event);
    if (table.isOurTurn) clearLines(table.game, "unheard");
    if (!event.last) sound(table, "move");
  }),
  chose: at((table, event) => {
    const { game, actor } = table;
    note(game, choiceNews(event, game, actor));
    table.advance(event);
    const isOffer = event.choice === Choice.OFFER;
    if (!isOffer || table.actor !== actor) sound(table, "move");
    if (!isOffer) refreshChosen(game.id);
  }),
  takenBack: at((table, event) => {
    table.takeBack(event);
    note(table.game, t("The move is taken back."));
    if (table.game.chosen.length > 0) refreshChosen(event.gameId);
  }),
  ended: at((table, event) => {
    table.end(event);
    sound(table, "end");
  }),
  timingChanged: at((table, { timing }) => {
    table.time(timing);
    if (table.graceMs(other(table.game.yourSide)) === undefined) clearLines(table.game, "unheard");
  }),
  offered: at((table, { offer }) => {
    table.offer(offer);
    if (offer?.by !== table.game.yourSide) sound(table, "call");
  }),
  offerClosed: at((table, { offer, closure }) => {
    table.game.offer = undefined;
    const text = offer && closure === Closure.DECLINED && declinedText[offer.kind];
    if (!text) return;
    note(table.game, text);
    if (offer.by === table.game.yourSide) table.showAnswer(text);
  }),
  said(said) {
    const game = tables.get(said.gameId)?.game;
    if (!game) return;
    hear(game, said);
    if (said.by !== game.yourSide && place().name === game.id) play("message");
  },
});
