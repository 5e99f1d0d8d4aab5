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
import { Listed, Name, Note } from "./basics";
import { useList, useRedraw, useTable } from "./hooks";

const scores: Partial<Record<Result, string[]>> = {
  [Result.A]: ["1", "0"],
  [Result.B]: ["0", "1"],
  [Result.DRAW]: ["½", "½"],
};

const forfeits: Partial<Record<Reason, string>> = {
  [Reason.TIMEOUT]: "lost on time",
  [Reason.CRASH]: "lost by a crash",
  [Reason.ILLEGAL]: "lost by an illegal move",
  [Reason.PROTOCOL]: "lost by a bad answer",
};

/** Unless it has a caption of its own, it gives the game's terms. */
export function Card({ game, caption }: { game: Game; caption?: string }): JSX.Element {
  const { id, ending, settings = {} } = game;
  const rules = rulesOf(game);
  const terms = ending?.result === Result.VOID ? "called off" : termsText(settings);
  return (
    <li>
      <a class="card" href={pathTo("games", id)}>
        <div class="thumb">
          <Picture rules={rules} moves={cellsOf(game)} line={ending?.line} />
        </div>
        {[Side.A, Side.B].map((side, index) => (
          <div key={side} class="who">
            <Token rules={rules} side={side} />
            <Name player={playerOf(game, side)} plain />
            <b>{ending && scores[ending.result]?.[index]}</b>
          </div>
        ))}
        <small>
          {rulesTitle(rules)} · {caption ?? terms}
        </small>
      </a>
    </li>
  );
}

function WatchedCard({ id }: { id: string }): JSX.Element | null {
  const table = useTable(id);
  return table ? <Card game={table.game} /> : null;
}

const lingerMs = 6000;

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

type LiveProps = { ids: string[]; most: number; empty?: string };

export function LiveCards({ ids, most, empty }: LiveProps): JSX.Element | null {
  const shown = useLingering(ids, most);
  if (shown.length === 0) return empty ? <Note>{empty}</Note> : null;
  return (
    <ul class="cards">
      {shown.map((id) => (
        <WatchedCard key={id} id={id} />
      ))}
    </ul>
  );
}

export type GameFilter = Partial<Pick<ListGames, "tournamentId" | "name" | "losses">>;
type FinishedProps = { step: number; news?: unknown; filter?: GameFilter };

/** They are loaded again when `news` changes. */
export function FinishedCards({ step, news, filter = {} }: FinishedProps): JSX.Element {
  const list = useList(
    step,
    (page) => link.ask("listGames", { page, ...filter }, "gameList"),
    ({ games }) => games,
    [news],
  );
  const captionOf = ({ ending }: Game) =>
    ending && (forfeits[ending.reason] ?? dateText(ending.endedUnixMs));
  return (
    <Listed list={list} empty={filter.name ? "There is none." : "No public game has finished yet."}>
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
