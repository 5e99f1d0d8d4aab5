// A game with its variations, as a value. It knows no rules.
import type { Cell, Ruleset } from "../protocol";
import { plain, sameCell } from "./game";

/** A move and what may follow it. Of any list of branches, the first is the main line. */
export interface Branch {
  cell: Cell;
  next: Branch[];
}

export interface Tree {
  rules: Ruleset;
  branches: Branch[];
  /** The line that is being followed, from the empty board to its end. */
  line: Cell[];
  /** How many of its moves are on the board. */
  ply: number;
}

/** As many as `Variations` may have, which also keeps it within one frame. */
export const mostMoves = 4000;

export function treeOf(rules: Ruleset, line: Cell[] = [], ply = line.length): Tree {
  return withLine({ rules, branches: [], line: [], ply: 0 }, line, ply);
}

export function movesOf({ line, ply }: Tree): Cell[] {
  return line.slice(0, ply);
}

export function sizeOf(branches: Branch[]): number {
  return branches.reduce((sum, { next }) => sum + 1 + sizeOf(next), 0);
}

function branchAt(branches: Branch[], cell: Cell | undefined): Branch | undefined {
  return branches.find((branch) => sameCell(cell, branch.cell));
}

/** What may follow those moves. Nothing, if they are not in the tree. */
export function after(branches: Branch[], moves: Cell[]): Branch[] | undefined {
  return moves.reduce<Branch[] | undefined>(
    (choices, cell) => choices && branchAt(choices, cell)?.next,
    branches,
  );
}

/** Shows the position after those moves, which are in the tree. A step back keeps to the line. */
export function shownAt(tree: Tree, moves: Cell[]): Tree {
  const isOnLine = moves.every((cell, index) => sameCell(tree.line[index], cell));
  return following(tree, isOnLine ? tree.line : moves, moves.length);
}

function following(tree: Tree, start: Cell[], ply: number): Tree {
  const line = [...start];
  for (let main = after(tree.branches, start)?.[0]; main; main = main.next[0]) line.push(main.cell);
  return { ...tree, line, ply };
}

function grown(branches: Branch[], [cell, ...rest]: Cell[]): Branch[] {
  if (!cell) return branches;
  const known = branchAt(branches, cell);
  const branch = { cell, next: grown(known?.next ?? [], rest) };
  return known ? branches.map((each) => (each === known ? branch : each)) : [...branches, branch];
}

/** Adds what is new of a line from the empty board, and shows its first `ply` moves. */
export function withLine(tree: Tree, moves: Cell[], ply = moves.length): Tree {
  const line = moves.map(plain);
  return following({ ...tree, branches: grown(tree.branches, line) }, line, ply);
}

function pruned(branches: Branch[], [cell, ...rest]: Cell[]): Branch[] {
  const known = branchAt(branches, cell);
  return branches.flatMap((each) =>
    each !== known ? each : rest.length > 0 ? { ...each, next: pruned(each.next, rest) } : [],
  );
}

/** Without the last move on the board, and all that follows it. */
export function withoutLast(tree: Tree): Tree {
  const moves = movesOf(tree);
  const rest = { ...tree, branches: pruned(tree.branches, moves) };
  return following(rest, moves.slice(0, -1), tree.ply - 1);
}

function promoted(branches: Branch[], [cell, ...rest]: Cell[]): Branch[] {
  const known = branchAt(branches, cell);
  if (!known) return branches;
  const others = branches.filter((each) => each !== known);
  return [{ ...known, next: promoted(known.next, rest) }, ...others];
}

export function withMainLine(tree: Tree): Tree {
  return { ...tree, branches: promoted(tree.branches, movesOf(tree)) };
}

/** For each move on the board: the moves that the tree has in its place, and which it is. */
function forks(tree: Tree): { choices: Branch[]; taken: number }[] {
  let next = tree.branches;
  return movesOf(tree).map((cell) => {
    const choices = next;
    const taken = choices.findIndex((branch) => sameCell(cell, branch.cell));
    next = choices[taken]?.next ?? [];
    return { choices, taken };
  });
}

export function isOnMainLine(tree: Tree): boolean {
  return forks(tree).every(({ taken }) => taken === 0);
}

/** At the next or previous branch of the latest fork, if there has been one. */
export function switched(tree: Tree, step: 1 | -1): Tree | undefined {
  const all = forks(tree);
  const ply = all.map(({ choices }) => choices.length > 1).lastIndexOf(true);
  const { choices = [], taken = 0 } = all[ply] ?? {};
  const other = choices[(taken + step + choices.length) % choices.length];
  return other && shownAt(tree, [...tree.line.slice(0, ply), other.cell]);
}

/** As in `Variations`. */
interface Flat {
  parents: number[];
  cells: Cell[];
}

export function flattened({ branches }: Tree): Flat {
  const flat: Flat = { parents: [], cells: [] };
  const visit = ({ cell, next }: Branch, parent: number) => {
    flat.parents.push(parent);
    const node = flat.cells.push(cell);
    for (const branch of next) visit(branch, node);
  };
  for (const branch of branches) visit(branch, 0);
  return flat;
}

/** At the end of its main line. */
export function unflattened(rules: Ruleset, { parents, cells }: Flat): Tree {
  const branches: Branch[] = [];
  const nodes = [branches];
  for (const [index, cell] of cells.entries()) {
    const next: Branch[] = [];
    nodes[parents[index] ?? 0]?.push({ cell: plain(cell), next });
    nodes.push(next);
  }
  const tree = following({ rules, branches, line: [], ply: 0 }, [], 0);
  return { ...tree, ply: tree.line.length };
}
