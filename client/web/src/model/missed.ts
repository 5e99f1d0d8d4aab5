// The player's games that ended while no page of theirs showed them.
import { type Game, Result } from "../protocol";
import { link, listen } from "./connection";
import { place } from "./place";
import { Stored } from "./stored";

/** The games that were in play when this browser last heard of them, and whose end it has not told. */
const unfinished = new Stored("unfinished", { ids: [] as string[] });
const mostKept = 200;

export const missed: Game[] = [];

export function forgetMissed(id: string): void {
  const at = missed.findIndex((game) => game.id === id);
  if (at >= 0) missed.splice(at, 1);
  if (unfinished.value.ids.includes(id))
    unfinished.set({ ids: unfinished.value.ids.filter((each) => each !== id) });
}

function lookUp(gameId: string): void {
  link.ask("watch", { gameId }, "game").then(
    (game) => {
      if (!game.yourSide || game.ending?.result === Result.VOID) return forgetMissed(gameId);
      if (game.ending && !missed.some(({ id }) => id === gameId)) missed.push(game);
      unfinished.update({});
    },
    () => forgetMissed(gameId),
  );
}

listen({
  welcome({ name, liveGameIds }) {
    const ended = unfinished.value.ids.filter((id) => !liveGameIds.includes(id));
    if (name) ended.slice(-20).forEach(lookUp);
  },
  game({ id, yourSide, ending }) {
    const { ids } = unfinished.value;
    if (yourSide && !ending && !ids.includes(id))
      unfinished.set({ ids: [...ids, id].slice(-mostKept) });
  },
  ended({ gameId }) {
    const unseen = place().name !== gameId && unfinished.value.ids.includes(gameId);
    return unseen ? lookUp(gameId) : forgetMissed(gameId);
  },
});
