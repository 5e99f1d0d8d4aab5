// Games at a glance, each a link to its page.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { Picture } from "../board/picture";
import { Token } from "../board/pieces";
import { pathTo } from "../model/place";
import type { Table } from "../model/table";
import { tables, unavailable } from "../model/tables";
import { type GameFilter, type ListedGame, finishedGames, pointsOf } from "../net/api";
import { Result, Side } from "../protocol";
import type { Point, Rules, Someone } from "../shapes";
import { dateText, rulesTitle, termsText } from "../words";
import { Listed, Name, Note } from "./basics";
import { useList, useRedraw, useTable } from "./hooks";

interface Glance {
  id: string;
  rules: Rules;
  moves: Point[];
  line: Point[];
  players: (Someone | undefined)[];
  result?: Result;
  caption: string;
}

const scores: Partial<Record<Result, string[]>> = {
  [Result.A]: ["1", "0"],
  [Result.B]: ["0", "1"],
  [Result.DRAW]: ["½", "½"],
};
const results: Record<string, Result> = { A: Result.A, B: Result.B, Draw: Result.DRAW };

const forfeits: Record<string, string> = {
  timeout: "lost on time",
  crash: "lost by a crash",
  illegal: "lost by an illegal move",
  protocol: "lost by a bad answer",
};

function Card({ id, rules, moves, line, players, result, caption }: Glance): JSX.Element {
  return (
    <li>
      <a class="card" href={pathTo("games", id)}>
        <div class="thumb">
          <Picture rules={rules} moves={moves} line={line} />
        </div>
        {[Side.A, Side.B].map((side, index) => (
          <div key={side} class="who">
            <Token rules={rules} side={side} />
            <Name player={players[index]} plain />
            <b>{result && scores[result]?.[index]}</b>
          </div>
        ))}
        <small>
          {rulesTitle(rules)} · {caption}
        </small>
      </a>
    </li>
  );
}

export function TableCard({ table: { game, rules, cells } }: { table: Table }): JSX.Element {
  const { id, a, b, ending, settings } = game;
  const caption = ending?.result === Result.VOID ? "called off" : termsText(settings ?? {});
  return (
    <Card
      {...{ id, rules, caption }}
      moves={cells}
      line={ending?.line ?? []}
      players={[a?.player, b?.player]}
      result={ending?.result}
    />
  );
}

function WatchedCard({ id }: { id: string }): JSX.Element | null {
  const table = useTable(id);
  return table ? <TableCard table={table} /> : null;
}

function ListedCard({
  game: { id, ruleset, a, b, moves, ending },
}: {
  game: ListedGame;
}): JSX.Element {
  return (
    <Card
      id={id}
      rules={ruleset}
      moves={pointsOf(moves)}
      line={pointsOf(ending?.line)}
      players={[a, b]}
      result={results[ending?.result ?? ""]}
      caption={forfeits[ending?.reason ?? ""] ?? dateText(ending?.ended_unix_ms ?? 0)}
    />
  );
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

export function LiveCards({
  ids,
  most,
  empty,
}: {
  ids: string[];
  most: number;
  empty?: string;
}): JSX.Element | null {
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

/** They are loaded again when `news` changes. */
export function FinishedCards({
  step,
  news,
  filter = {},
}: {
  step: number;
  news?: unknown;
  filter?: GameFilter;
}): JSX.Element {
  const list = useList((cursor) => finishedGames(step, cursor, filter), step, [news]);
  return (
    <Listed
      list={list}
      empty={filter.player ? "There is none." : "No public game has finished yet."}
    >
      {(games) => (
        <ul class="cards">
          {games.map((game) => (
            <ListedCard key={game.id} game={game} />
          ))}
        </ul>
      )}
    </Listed>
  );
}
