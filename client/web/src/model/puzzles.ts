// How far the player has come with the puzzles, and the wins that they missed in their own games.
import { type Preset, boardOf, nameOf, presetOf } from "../catalog";
import { isRefusal } from "../net/link";
import { type Analysis_Puzzle, type Cell, ErrorCode, type Game, type Ruleset } from "../protocol";
import { t } from "../words/language";
import { cellsOf, plain, rulesOf, unjudgedPlies } from "./game";
import { latestGames } from "./history";
import { movesNamed, movesText, rulesIn } from "./links";
import { pathTo } from "./place";
import { Stored } from "./stored";
import { keyOf, positionOf, study } from "./study";

export interface Puzzle {
  rules: Ruleset;
  start: Cell[];
  /** The side to move wins in this many moves of their own. */
  moves: number;
  /** A link does not give it away. */
  solution?: Cell;
  /** The whole win, from `solution`. */
  line?: Cell[];
}

export interface MissedWin extends Puzzle {
  key: string;
  gameId: string;
}

interface Progress {
  /** The puzzle to go on with. */
  next: number;
  solved: number[];
}

/** By the name of a preset. */
const progress = new Stored<Record<string, Progress>>("puzzles", {});
const own = new Stored("missed-wins", { searched: [] as string[], unsolved: [] as MissedWin[] });
const gamesListed = 30;
const gamesAVisit = 5;
const mostSearched = 200;
const mostUnsolved = 30;

export function puzzleOf({ position, moves, solution, line }: Analysis_Puzzle): Puzzle | undefined {
  if (!position?.ruleset || !solution) return undefined;
  const rules = boardOf(position.ruleset);
  return {
    rules,
    start: position.moves.map(plain),
    moves,
    solution: plain(solution),
    line: line.map(plain),
  };
}

export function progressIn(game: string): Progress {
  return progress.value[game] ?? { next: 0, solved: [] };
}

export function goOnWith(game: string, next: number): void {
  progress.update({ [game]: { ...progressIn(game), next } });
}

export function markSolved(game: string, index: number): void {
  const solved = [...new Set([...progressIn(game).solved, index])];
  progress.update({ [game]: { next: index + 1, solved } });
}

/** The last to be found come first. */
export function missedWins(): MissedWin[] {
  return own.value.unsolved;
}

export function forgetMissedWin({ key }: MissedWin): void {
  own.update({ unsolved: missedWins().filter((each) => each.key !== key) });
}

export function shippedPath(game: string): string {
  return `${pathTo("puzzles")}?game=${game}&puzzle=${progressIn(game).next + 1}`;
}

/** It holds the position, since only its finder has it stored, and only until it is solved. */
export function missedPath({ rules, start, moves, gameId }: MissedWin): string {
  const position = `game=${nameOf(rules)}&start=${movesText(start, rules)}`;
  return `${pathTo("puzzles")}?${position}&win=${moves}&from=${encodeURIComponent(gameId)}`;
}

export type Linked = { win: MissedWin } | { preset: Preset; index: number };

/** The reverse of those paths. Throws what is wrong with the link. */
export function linkedPuzzle(query: URLSearchParams): Linked {
  const rules = rulesIn(query);
  const [gameId, preset] = [query.get("from"), presetOf(rules)];
  const number = query.get(gameId ? "win" : "puzzle") ?? "1";
  const unknown = new Error(t("a link|It names no puzzle."));
  if (!/^[1-9]\d{0,5}$/.test(number)) throw unknown;
  if (!gameId) {
    if (!preset) throw unknown;
    return { preset, index: Number(number) - 1 };
  }
  const start = movesNamed(query.get("start") ?? "", rules);
  const key = keyOf(rules, start);
  const stored = missedWins().find((each) => each.key === key);
  return { win: stored ?? { rules, start, moves: Number(number), key, gameId } };
}

async function missedIn(game: Game): Promise<MissedWin[]> {
  const position = positionOf(boardOf(rulesOf(game)), cellsOf(game));
  const value = { game: position, side: game.yourSide, opening: unjudgedPlies(game) };
  const { puzzles } = await study({ case: "missedWins", value }, "missedWins");
  return puzzles
    .flatMap((each) => puzzleOf(each) ?? [])
    .map((puzzle) => ({ ...puzzle, key: keyOf(puzzle.rules, puzzle.start), gameId: game.id }));
}

/** Looks through a few more of the latest games, one after another, while `isWanted`. */
export async function findMissedWins(isWanted: () => boolean): Promise<void> {
  const games = await latestGames(gamesListed);
  const fresh = games.filter(({ id }) => !own.value.searched.includes(id));
  let left = gamesAVisit;
  for (const game of fresh) {
    if (!isWanted() || left === 0) return;
    try {
      const found = await missedIn(game);
      const others = missedWins().filter(({ key }) => !found.some((each) => each.key === key));
      own.set({
        searched: [...own.value.searched, game.id].slice(-mostSearched),
        unsolved: [...found, ...others].slice(0, mostUnsolved),
      });
      --left;
    } catch (error) {
      // That is for the rules of a game in play, and says nothing of the other games.
      if (!isRefusal(error, ErrorCode.NOT_ALLOWED)) throw error;
    }
  }
}
