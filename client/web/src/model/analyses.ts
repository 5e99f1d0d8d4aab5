// Where an analysis lasts: its line in the link, and its variations in the tab's storage.
import { boardOf, nameOf } from "../catalog";
import type { Cell, Ruleset } from "../protocol";
import { t } from "../words/language";
import { movesNamed, movesText, rulesIn } from "./links";
import { pathTo } from "./place";
import { Stored } from "./stored";
import { ruleOn } from "./study";
import { type Tree, after, treeOf } from "./tree";

/** The latest first. The earlier ones are for Back, and for a game that is analysed again. */
const kept = new Stored("analyses", { trees: [] as Tree[] }, "sessionStorage");
const mostKept = 5;

export function analysisPath(rules: Ruleset, line: Cell[], ply = line.length): string {
  const moves = movesText(line, rules);
  return [
    `${pathTo("analyse")}?game=${nameOf(boardOf(rules))}`,
    moves && `&moves=${moves}`,
    ply < line.length ? `&move=${ply}` : "",
  ].join("");
}

/** In place of `former`, which is what it was before a change. */
export function keep(tree: Tree, former?: Tree): void {
  const others = kept.value.trees.filter((each) => each.branches !== former?.branches);
  kept.set({ trees: [tree, ...others].slice(0, mostKept) });
}

/** Throws what is wrong with the link's form. Whether it is legal is for the house to say. */
function linked(query: URLSearchParams): Tree {
  const rules = rulesIn(query);
  const line = movesNamed(query.get("moves") ?? "", rules);
  const ply = query.get("move") ?? `${line.length}`;
  if (!/^\d+$/.test(ply) || Number(ply) > line.length)
    throw new Error(
      t("It asks for move “{ply}”, but has only {count}.", { ply, count: line.length }),
    );
  return treeOf(rules, line, Number(ply));
}

/** What a link leads to, with the variations that this tab has for its line. */
export async function openAnalysis(search: string, usual: Ruleset): Promise<Tree> {
  const query = new URLSearchParams(search);
  const isBare = !query.has("game") && !query.has("moves");
  const { trees } = kept.value;
  if (isBare && trees[0]) return trees[0];
  const wanted = isBare ? treeOf(boardOf(usual)) : linked(query);
  const { rules, line, ply } = wanted;
  const known = trees.find(
    (tree) => nameOf(tree.rules) === nameOf(rules) && after(tree.branches, line)?.length === 0,
  );
  if (known) return { ...known, line, ply };
  await ruleOn(rules, line);
  return wanted;
}
