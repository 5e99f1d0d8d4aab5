// Offers of another game, which follow both players to every page until they are answered.
import { isRefusal } from "../net/link";
import { Closure, ErrorCode, type Game, OfferKind, Side } from "../protocol";
import { link, listen } from "./connection";
import { opponentOf } from "./game";
import { complain } from "./notices";
import { go, pathTo } from "./place";
import type { Table } from "./table";
import { ownGames, tables, watch } from "./tables";
import { type Terms, awaitSequel, forget, invite, isSequel, seek, sequelTo } from "./waits";

/** The finished games that have an open offer, each with what ends its watch. */
const watched = new Map<string, () => void>();
/** The offers and answers that are on their way. */
const asking = new Set<string>();

export function rematchOffers(): Table[] {
  if (link.state === "stopped") return [];
  return [...watched.keys()].flatMap((id) => tables.get(id) ?? []).filter(({ game }) => game.offer);
}

function once(key: string, ask: () => Promise<unknown>): void {
  if (asking.has(key)) return;
  asking.add(key);
  void ask()
    .catch(complain)
    .finally(() => asking.delete(key));
}

/** The table has been cleared. The two may have moved on to a later one; if not, they need a new one. */
async function meetAgain(game: Game, newTerms?: Terms): Promise<void> {
  const { series, settings, isPrivate, yourSide, turn } = game;
  let later = ownGames().find((table) => isSequel(table.game, sequelTo(game)))?.game;
  if (!later && series?.code) {
    const found = await link.ask("lookUp", { code: series.code }, "invitation").catch(() => null);
    if (found?.state.case === "lastGame") later = found.state.value;
  }
  if (later && later.id !== game.id) return go(pathTo("games", later.id));
  const side = yourSide === (turn?.opener || Side.A) ? Side.B : Side.A;
  if (isPrivate) invite(newTerms ?? settings ?? {}, side);
  else seek(settings ?? {}, opponentOf(game), side);
}

export function rematch(game: Game, newTerms?: Terms): void {
  once(game.id, () =>
    link.ask("makeOffer", { gameId: game.id, kind: OfferKind.REMATCH, newTerms }).catch((error) => {
      if (!isRefusal(error, ErrorCode.OPPONENT_GONE)) throw error;
      return meetAgain(game, newTerms);
    }),
  );
}

/** To decline one's own offer withdraws it. */
export function answerOffer(game: Game, accept: boolean): void {
  const { id: gameId, offer, ending } = game;
  if (!offer) return;
  if (accept && ending) awaitSequel(game);
  once(`${gameId} ${offer.id}`, () =>
    link.ask("answerOffer", { gameId, offerId: offer.id, accept, knowsTerms: true }),
  );
}

function follow(gameId: string): void {
  if (!watched.has(gameId)) watched.set(gameId, watch(gameId));
  const game = tables.get(gameId)?.game;
  if (game?.offer?.by && game.offer.by === game.yourSide) awaitSequel(game);
}

function leave(gameId: string): void {
  watched.get(gameId)?.();
  watched.delete(gameId);
}

listen({
  offered: ({ gameId, offer }) => offer?.kind === OfferKind.REMATCH && follow(gameId),
  game: ({ id, yourSide, ending, offer }) => (yourSide && ending && offer ? follow(id) : leave(id)),
  offerClosed({ gameId, closure }) {
    leave(gameId);
    if (closure !== Closure.ACCEPTED) forget(gameId);
  },
});
