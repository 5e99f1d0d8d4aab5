// Where an analysis lasts: its line in the link, and its variations in the tab's storage.
import { boardOf, nameOf, rulesNamed } from "../catalog";
import type { Cell, Ruleset } from "../protocol";
import { cellName, cellNamed, counted } from "../words";
import { landed } from "./game";
import { pathTo } from "./place";
import { Stored } from "./stored";
import { ruleOn } from "./study";
import { type Tree, after, treeOf } from "./tree";

/** The latest first. The earlier ones are for Back, and for a game that is analysed again. */
const kept = new Stored("analyses", { trees: [] as Tree[] }, "sessionStorage");
const mostKept = 5;

export function analysisPath(rules: Ruleset, line: Cell[], ply = line.length): string {
  const moves = line.map((cell) => cellName(cell, rules)).join("-");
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
  // In a query, a plus sign stands for a space.
  const game = query.get("game")?.replaceAll(" ", "+");
  if (!game) throw new Error("it names no game");
  const rules = rulesNamed(game);
  const names = query.get("moves")?.split("-") ?? [];
  if (names.length > rules.width * rules.height)
    throw new Error("it has more moves than the board has cells");
  const line: Cell[] = [];
  for (const name of names) {
    const cell = cellNamed(name, rules);
    const kind = rules.gravity ? "column" : "cell";
    if (!cell) throw new Error(`move ${line.length + 1}, “${name}”, is not a ${kind}`);
    line.push(landed(cell, line, rules));
  }
  const ply = query.get("move") ?? `${line.length}`;
  if (!/^\d+$/.test(ply) || Number(ply) > line.length)
    throw new Error(`it asks for move “${ply}” of ${counted(line.length, "move")}`);
  return treeOf(boardOf(rules), line, Number(ply));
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
