// One entrant's part in a tournament, which its link names in the query.
import type { JSX } from "preact";

import { pathTo } from "../model/place";
import type { GameFilter } from "../net/api";
import { Name } from "../parts/basics";
import type { Someone } from "../shapes";

export function entrantPath({ tournament = "", player = "", result = "" }: GameFilter): string {
  const query = new URLSearchParams(result ? { player, result } : { player });
  return `${pathTo("tournaments", tournament)}?${query.toString()}`;
}

/** The games that the page's link asks for. */
export function chosenGames(tournament: string): GameFilter {
  const query = new URLSearchParams(location.search);
  const player = query.get("player") ?? "";
  return { tournament, player, result: player && query.get("result") === "loss" ? "loss" : "" };
}

export function EntrantName({
  tournament,
  player,
}: {
  tournament: string;
  player: Someone | undefined;
}): JSX.Element {
  return <Name player={player} to={entrantPath({ tournament, player: player?.name })} />;
}
