// Games and moves, as links spell them. Whether they are legal is for the house to say.
import { boardOf, rulesNamed } from "../catalog";
import type { Cell, Ruleset } from "../protocol";
import { cellName, cellNamed } from "../words";
import { t } from "../words/language";
import { landed } from "./game";

/** Throws if the link names no game. */
export function rulesIn(query: URLSearchParams): Ruleset {
  // In a query, a plus sign stands for a space.
  const game = query.get("game")?.replaceAll(" ", "+");
  if (!game) throw new Error(t("a link|It names no game."));
  return boardOf(rulesNamed(game));
}

export function movesText(moves: Cell[], rules: Ruleset): string {
  return moves.map((cell) => cellName(cell, rules)).join("-");
}

/** The reverse of `movesText`, for moves that follow `start`. Throws what is wrong with their form. */
export function movesNamed(text: string, rules: Ruleset, start: Cell[] = []): Cell[] {
  const names = text ? text.split("-") : [];
  if (start.length + names.length > rules.width * rules.height)
    throw new Error(t("a link|It has more moves than the board has cells."));
  const moves = [...start];
  for (const [index, name] of names.entries()) {
    const cell = cellNamed(name, rules);
    if (!cell)
      throw new Error(t("Move {ply}, “{name}”, cannot be read.", { ply: index + 1, name }));
    moves.push(landed(cell, moves, rules));
  }
  return moves.slice(start.length);
}

/** For an exercise, which simply starts afresh if its moves cannot be read. */
export function movesOrNone(text: string, rules: Ruleset, start: Cell[] = []): Cell[] {
  try {
    return movesNamed(text, rules, start);
  } catch {
    return [];
  }
}
