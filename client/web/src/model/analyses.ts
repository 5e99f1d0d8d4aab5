// The link to an analysis, which holds one line.
import { boardOf, nameOf } from "../catalog";
import type { Cell, Ruleset } from "../protocol";
import { t } from "../words/language";
import { movesNamed, movesText, rulesIn } from "./links";
import { pathTo } from "./place";

export function analysisPath(rules: Ruleset, line: Cell[], ply = line.length): string {
  const moves = movesText(line, rules);
  return [
    `${pathTo("analyse")}?game=${nameOf(boardOf(rules))}`,
    moves && `&moves=${moves}`,
    ply < line.length ? `&move=${ply}` : "",
  ].join("");
}

/** Throws what is wrong with the link's form. Whether it is legal is for the house to say. */
export function linkedLine(query: URLSearchParams): { rules: Ruleset; line: Cell[]; ply: number } {
  const rules = rulesIn(query);
  const line = movesNamed(query.get("moves") ?? "", rules);
  const ply = query.get("move") ?? `${line.length}`;
  if (!/^\d+$/.test(ply) || Number(ply) > line.length)
    throw new Error(
      t("It asks for move “{ply}”, but has only {count}.", { ply, count: line.length }),
    );
  return { rules, line, ply: Number(ply) };
}
