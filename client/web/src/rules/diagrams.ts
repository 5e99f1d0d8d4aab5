// Small positions that show the rules. They decide nothing, and a test has the server confirm each.
import type { Position } from "../board/picture";
import { range } from "../board/pieces";
import { boardOf } from "../catalog";
import { landed } from "../model/game";
import type { Cell, Ruleset } from "../protocol";
import { cellNamed, lookOf } from "../words";
import { t } from "../words/language";

export interface Diagram extends Position {
  caption: string;
}

/** On a smaller board than this, stones would be drawn as marks. */
function leastSide(rules: Ruleset): number {
  return lookOf(rules) === "stones" ? 8 : 0;
}

/** A board that is just large enough for a line, and no larger than the game's. */
function shrunk(rules: Ruleset): Ruleset {
  const side = Math.max(rules.k + 2, leastSide(rules));
  const [width, height] = [Math.min(rules.width, side), Math.min(rules.height, side)];
  return { ...boardOf(rules), width, height };
}

type Way = "across" | "down" | "diagonal";

/** The first player fills those places of a line, and the second follows beside them. */
function along(way: Way, places: number[], rules: Ruleset): { moves: Cell[]; line: Cell[] } {
  const { width, height, gravity } = rules;
  const rows = way === "across" ? 2 : places.length;
  const cols = way === "down" ? 2 : places.length;
  const bottom = height - 1 - (gravity ? 0 : Math.floor((height - rows) / 2));
  const left = Math.floor((width - cols) / 2);
  const cellAt = (place: number, aside: number): Cell =>
    way === "across"
      ? { row: bottom - aside, col: left + place }
      : { row: bottom - place, col: left + aside + (way === "down" ? 0 : place) };
  return {
    moves: places.flatMap((place) => [cellAt(place, 0), cellAt(place, 1)]).slice(0, -1),
    line: places.map((place) => cellAt(place, 0)),
  };
}

function cellsNamed(names: string, rules: Ruleset): Cell[] {
  const cells: Cell[] = [];
  for (const name of names.split(" "))
    cells.push(landed(cellNamed(name, rules) ?? {}, cells, rules));
  return cells;
}

/** A win in each direction that the board has room for. */
export function wins(game: Ruleset): Diagram[] {
  const rules = shrunk(game);
  const { width, height, k, gravity } = rules;
  const win = (way: Way, caption: string) => ({ rules, caption, ...along(way, range(k), rules) });
  const all: Diagram[] = [];
  if (width >= k) all.push(win("across", t("a line|Across")));
  if (height >= k) all.push(win("down", t("a line|Down")));
  if (all.length < 2) return all;
  const caption = t("a line|Diagonally");
  if (!gravity) return [...all, win("diagonal", caption)];
  if (k !== 4) return all;
  // Discs need others to rest on.
  const moves = cellsNamed("1 2 2 3 3 4 3 4 4 1 4", rules);
  const line = range(k).map((col) => ({ row: height - 1 - col, col }));
  return [...all, { rules, caption, moves, line }];
}

/** Where the board has room for one. Its gap is filled last, or a shorter line would have won. */
export function overlines(game: Ruleset): Diagram[] {
  const rules = shrunk(game);
  const { width, height, k, gravity } = rules;
  if (width <= k && (height <= k || gravity)) return [];
  const places = [...range(k + 1).filter((place) => place !== 1), 1];
  const { moves } = along(width > k ? "across" : "down", places, rules);
  return [{ rules, moves, caption: t("Too long: no win") }];
}

/** For five in a row, whatever the size of the game's board. */
function drawn(game: Ruleset, caption: string, moves: string, forbidden?: string): Diagram {
  const side = Math.max(7, leastSide(game));
  const rules = { ...boardOf(game), width: side, height: side };
  const marked = forbidden ? cellsNamed(forbidden, rules) : [];
  return { rules, caption, moves: cellsNamed(moves, rules), forbidden: marked };
}

export function blocked(game: Ruleset): Diagram[] {
  return [drawn(game, t("Blocked at both ends: no win"), "b4 a4 c4 c5 d4 e3 e4 g4 f4")];
}

export function fouls(game: Ruleset): Diagram[] {
  return [
    drawn(game, t("Double three: two open threes"), "c4 b6 d4 c2 e5 f2 e6 g6", "e4"),
    drawn(game, t("Double four: two fours"), "b4 a4 c4 b6 d4 c2 e5 f2 e6 g6 e7 g3", "e4"),
    drawn(game, t("Overline: six or more in a row"), "b4 a4 c4 c2 d4 d6 f4 f2 g4 f6", "e4"),
  ];
}
