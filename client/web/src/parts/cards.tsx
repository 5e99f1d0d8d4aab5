// Games at a glance, each a link to its page.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { Picture } from "../board/picture";
import { Token } from "../board/pieces";
import { link } from "../model/connection";
import { cellsOf, playerOf, rulesOf } from "../model/game";
import { pathTo } from "../model/place";
import { tables, unavailable } from "../model/tables";
import { type Game, type ListGames, Reason, Result, Side } from "../protocol";
import { dateText, rulesTitle, termsText } from "../words";
import { t } from "../words/language";
import { Listed, Name, Note } from "./basics";
import { useList, useRedraw, useTable } from "./hooks";
import { Wall } from "./wall";

const scores: Partial<Record<Result, string[]>> = {
  [Result.A]: ["1", "0"],
  [Result.B]: ["0", "1"],
  [Result.DRAW]: ["½", "½"],
};

const forfeits: Partial<Record<Reason, string>> = {
  [Reason.TIMEOUT]: t("lost on time"),
  [Reason.CRASH]: t("lost by a crash"),
  [Reason.ILLEGAL]: t("lost by an illegal move"),
  [Reason.PROTOCOL]: t("lost by a bad answer"),
};

/** Unless it has a caption of its own, it gives the game's terms. */
function Card({ game, caption }: { game: Game; caption?: string }): JSX.Element {
  const { id, ending, settings = {} } = game;
  const rules = rulesOf(game);
  const terms = ending?.result === Result.VOID ? t("called off") : (caption ?? termsText(settings));
  return (
    <li>
      <a class="card" href={pathTo("games", id)}>
        <div class="thumb">
          <Picture rules={rules} moves={cellsOf(game)} line={ending?.line} />
        </div>
        {[Side.A, Side.B].map((side, index) => (
          <div key={side} class="who">
            <Token rules={rules} side={side} />
            <Name player={playerOf(game, side)} version={[game.a, game.b][index]?.version} plain />
            <b>{ending && scores[ending.result]?.[index]}</b>
          </div>
        ))}
        <small>
          {rulesTitle(rules)} · {terms}
        </small>
      </a>
    </li>
  );
}

const lingerMs = 6000;
/** How much longer it is sure of a place among the finished games. */
const settleMs = 10_000;

/** Up to `most` of `ids`. A game keeps its place until its end has been there to see for a while. */
export function useLingering(ids: string[], most: number): string[] {
  const places = useRef<string[]>([]);
  const redraw = useRedraw();
  const leavesAt = (id: string) => {
    const table = tables.get(id);
    if (unavailable.has(id)) return 0;
    return table?.game.ending ? (table.endedAt ?? -lingerMs) + lingerMs : Infinity;
  };
  const stays = (id: string) => leavesAt(id) > performance.now();
  const waiting = ids.filter((id) => !places.current.includes(id) && stays(id));
  const kept = places.current.flatMap((id) => (stays(id) ? id : (waiting.shift() ?? [])));
  places.current = [...kept, ...waiting].slice(0, most);
  const next = Math.min(...places.current.map(leavesAt));
  useEffect(() => {
    if (next === Infinity) return;
    const timer = setTimeout(redraw, next - performance.now() + 10);
    return () => clearTimeout(timer);
  }, [next]);
  return places.current;
}

/** Those of the games that the page has. A wall of them fills the window. */
export function Cards({ ids, wall }: { ids: string[]; wall?: boolean }): JSX.Element | null {
  const cards = ids
    .flatMap((id) => tables.get(id)?.game ?? [])
    .map((game) => <Card key={game.id} game={game} />);
  if (cards.length === 0) return null;
  return wall ? <Wall count={cards.length}>{cards}</Wall> : <ul class="cards">{cards}</ul>;
}

function Watched({ id }: { id: string }): null {
  useTable(id);
  return null;
}

interface LiveProps {
  ids: string[];
  /** These have only the places that are left over, and give them up at once. */
  spare?: string[];
  most: number;
  wall?: boolean;
}

/** A wall says so when it is empty. */
export function LiveCards({ ids, spare = [], most, wall }: LiveProps): JSX.Element {
  const shown = [...useLingering(ids, most), ...spare].slice(0, most);
  return (
    <>
      {wall && !shown.some((id) => tables.has(id)) && (
        <Note>{t("No public game is being played.")}</Note>
      )}
      <Cards ids={shown} wall={wall} />
      {shown.map((id) => (
        <Watched key={id} id={id} />
      ))}
    </>
  );
}

/**
 * Adds the public games that the page has just seen end. The server's list may be behind, or have
 * moved on past them, and it leaves out a game that was called off.
 */
function withSeenEnds(listed: Game[], most: number): Game[] {
  const since = performance.now() - lingerMs - settleMs;
  const endOf = ({ ending }: Game) => Number(ending?.endedUnixMs);
  const seen = [...tables.values()]
    .filter(({ game, endedAt = -Infinity }) => endedAt > since && !game.isPrivate)
    .map(({ game }) => game)
    .filter(({ id }) => !listed.some((game) => game.id === id));
  return [...listed, ...seen.slice(-most)].sort((one, next) => endOf(next) - endOf(one));
}

export type GameFilter = Partial<Pick<ListGames, "tournamentId" | "name" | "losses">>;
type FinishedProps = { step: number; news?: unknown; filter?: GameFilter };

/** They are loaded again when `news` changes. */
export function FinishedCards({ step, news, filter }: FinishedProps): JSX.Element {
  const list = useList(
    step,
    (page) => link.ask("listGames", { page, ...filter }, "gameList"),
    ({ games }) => games,
    [news],
  );
  const value = list.value && !filter ? withSeenEnds(list.value, 3 * step) : list.value;
  const captionOf = ({ ending }: Game) =>
    ending && (forfeits[ending.reason] ?? dateText(ending.endedUnixMs));
  return (
    <Listed
      list={{ ...list, value }}
      empty={
        filter?.name ? t("a list of games|There is none.") : t("No public game has finished yet.")
      }
    >
      {(games) => (
        <ul class="cards">
          {games.map((game) => (
            <Card key={game.id} game={game} caption={captionOf(game)} />
          ))}
        </ul>
      )}
    </Listed>
  );
}
