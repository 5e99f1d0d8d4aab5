import { type Game, Result } from "../protocol";
import { link } from "./connection";
import { sideOf } from "./game";
import { account } from "./identity";

/** The player's latest games that counted, newest first, each with `yourSide`. A guest has none. */
export async function latestGames(size: number): Promise<Game[]> {
  const { name } = account;
  if (!name) return [];
  const { games } = await link.ask("getHistory", { name, page: { size } }, "gameList");
  return games
    .filter(({ ending }) => ending && ending.result !== Result.VOID)
    .map((game) => ({ ...game, yourSide: game.yourSide || sideOf(name, game) }));
}
