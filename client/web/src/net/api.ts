// The JSON routes of docs/web.md, for what the protocol does not list.
import { root } from "../model/place";
import type { Point, Rules, Someone } from "../shapes";

export interface NamedRules extends Rules {
  name: string;
}

export interface ListedGame {
  id: string;
  ruleset: NamedRules;
  clock: string;
  rated: boolean;
  a: Someone;
  b: Someone;
  moves: [number, number][];
  ending: {
    result: string;
    reason: string;
    line: [number, number][];
    ended_unix_ms: number;
  } | null;
}

export interface Leader {
  player: Someone;
  wins: number;
  draws: number;
  losses: number;
}

export interface GameFilter {
  tournament?: string;
  player?: string;
  /** Of that player. */
  result?: "loss" | "";
}

export interface Page<Item> {
  items: Item[];
  next: string;
}

export function pointsOf(cells: [number, number][] = []): Point[] {
  return cells.map(([row, col]) => ({ row, col }));
}

async function get<Answer>(route: string, query: Record<string, string> = {}): Promise<Answer> {
  const reply = await fetch(
    new URL(`api/v1/${route}?${new URLSearchParams(query).toString()}`, root),
  ).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (reply.ok) return (await reply.json()) as Answer;
  const refusal = (await reply.json().catch(() => ({}))) as { message?: string };
  throw new Error(refusal.message ?? "the server is busy: try again");
}

export async function finishedGames(
  size: number,
  cursor: string,
  filter: GameFilter,
): Promise<Page<ListedGame>> {
  const query = { size: `${size}`, cursor, ...filter };
  const { games, next } = await get<{ games: ListedGame[]; next: string | null }>("games", query);
  return { items: games, next: next ?? "" };
}

export async function leaders(game: string, cursor: string): Promise<Page<Leader>> {
  const route = `leaderboards/${encodeURIComponent(game)}`;
  const { entries, next } = await get<{ entries: Leader[]; next: string | null }>(route, {
    cursor,
  });
  return { items: entries, next: next ?? "" };
}

export async function playedRulesets(): Promise<NamedRules[]> {
  return (await get<{ rulesets: NamedRules[] }>("rulesets")).rulesets;
}

export async function findPlayers(start: string): Promise<Someone[]> {
  return (await get<{ players: Someone[] }>("players", { q: start, size: "30" })).players;
}

/** By the number of moves. */
export async function forbiddenCells(id: string): Promise<Record<number, [number, number][]>> {
  return (
    await get<{ forbidden: Record<number, [number, number][]> }>(`games/${encodeURIComponent(id)}`)
  ).forbidden;
}
