// A game with its variations, as a value. It knows no rules. A change copies only the way to its
// move, so the trees before and after it share all the rest.
import type { Cell, Notes_Mark, Ruleset } from "../protocol";
import { plain, sameCell } from "./game";

export type Mark = Pick<Notes_Mark, "shape" | "label"> & { cell?: Cell };

/** As in the protocol's `Notes`. */
export interface Notes {
  comment?: string;
  marks?: Mark[];
  kept?: Uint8Array;
}

/** A move and what may follow it. Of any list of branches, the first is the main line. */
export interface Branch {
  cell: Cell;
  next: Branch[];
  /** How many moves follow it, in all its variations. */
  size: number;
  notes?: Notes;
}

export interface Tree {
  rules: Ruleset;
  /** The empty board, whose cell means nothing. */
  root: Branch;
  /** The line that is being followed, from the empty board to its end. */
  line: Cell[];
  /** How many of its moves are on the board. */
  ply: number;
}

/** A change to the last of `moves`, or to the way there. */
export interface Edit {
  kind: "add" | "remove" | "promote" | "comment" | "mark";
  moves: Cell[];
  notes?: Notes;
}

/** As many as `Variations` may have. */
export const mostMoves = 200_000;

export function treeOf(rules: Ruleset, line: Cell[] = [], ply = line.length): Tree {
  const root = edited({ cell: {}, next: [], size: 0 }, { kind: "add", moves: line });
  return { rules, root, line: line.map(plain), ply };
}

export function movesOf({ line, ply }: Tree): Cell[] {
  return line.slice(0, ply);
}

/** The branches of those moves, for as far as the tree has them. */
export function wayOf(root: Branch, moves: Cell[]): Branch[] {
  const way: Branch[] = [];
  for (const cell of moves) {
    const branch = (way.at(-1) ?? root).next.find((each) => sameCell(cell, each.cell));
    if (!branch) break;
    way.push(branch);
  }
  return way;
}

/** The branch of the position that is on the board. */
export function shownOf(tree: Tree): Branch {
  return wayOf(tree.root, movesOf(tree)).at(-1) ?? tree.root;
}

/** Shows the first `ply` of those moves, which are in the tree. A step back keeps to the line. */
export function shownAt(tree: Tree, moves: Cell[], ply = moves.length): Tree {
  const isOnLine = moves.every((cell, index) => sameCell(tree.line[index], cell));
  const way = wayOf(tree.root, isOnLine ? tree.line : moves);
  for (let main = (way.at(-1) ?? tree.root).next[0]; main; main = main.next[0]) way.push(main);
  return { ...tree, line: way.map(({ cell }) => cell), ply: Math.min(ply, way.length) };
}

export function edited(root: Branch, { kind, moves, notes }: Edit): Branch {
  const way = [root, ...wayOf(root, moves)];
  for (const cell of moves.slice(way.length - 1))
    way.push({ cell: plain(cell), next: [], size: 0 });
  let old = way.pop() ?? root;
  let made = notes ? { ...old, notes: { ...old.notes, ...notes } } : old;
  let isKept = kind !== "remove";
  for (const parent of way.reverse()) {
    const next = parent.next.filter((each) => each !== old);
    const place = kind === "promote" ? 0 : parent.next.indexOf(old);
    if (isKept) next.splice(place < 0 ? next.length : place, 0, made);
    const size = next.reduce((sum, each) => sum + 1 + each.size, 0);
    [old, made, isKept] = [parent, { ...parent, next, size }, true];
  }
  return made;
}

/** For each move on the board: the moves that the tree has in its place, and which it is. */
function forks(tree: Tree): { choices: Branch[]; taken: number }[] {
  return wayOf(tree.root, movesOf(tree)).map((branch, index, way) => {
    const choices = (way[index - 1] ?? tree.root).next;
    return { choices, taken: choices.indexOf(branch) };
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
export interface Flat {
  parents: number[];
  cells: Cell[];
  notes: (Notes & { node: number })[];
}

export function flattened(root: Branch): Flat {
  const flat: Flat = { parents: [], cells: [], notes: [] };
  const waiting: [Branch, number][] = [[root, 0]];
  for (let first; (first = waiting.pop());) {
    const [branch, parent] = first;
    const node = branch === root ? 0 : flat.cells.push(branch.cell);
    if (node > 0) flat.parents.push(parent);
    if (branch.notes) flat.notes.push({ ...branch.notes, node });
    for (const each of [...branch.next].reverse()) waiting.push([each, node]);
  }
  return flat;
}

export function unflattened({ parents, cells, notes }: Flat): Branch {
  // One object for each cell of the board, however many moves are on it.
  const known: Cell[][] = [];
  const shared = ({ row = 0, col = 0 }: Cell) => ((known[row] ??= [])[col] ??= { row, col });
  const root: Branch = { cell: {}, next: [], size: 0 };
  const nodes = [root, ...cells.map((cell): Branch => ({ cell: shared(cell), next: [], size: 0 }))];
  for (let node = cells.length; node > 0; --node) {
    const [branch = root, parent = root] = [nodes[node], nodes[parents[node - 1] ?? 0]];
    parent.next.unshift(branch);
    parent.size += 1 + branch.size;
  }
  for (const { node, comment, marks = [], kept } of notes) {
    const own = marks.map(({ cell = {}, shape, label }) => ({ cell: shared(cell), shape, label }));
    (nodes[node] ?? root).notes = { comment, marks: own, kept };
  }
  return root;
}
