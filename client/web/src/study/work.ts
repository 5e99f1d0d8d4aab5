// What is on the analysis board, as a value: the tree, where it came from, and how it was edited.
import { analysisPath } from "../model/analyses";
import { type Branch, type Edit, type Tree, edited, shownAt } from "../model/tree";
import type { Caption, Ruleset } from "../protocol";

/** A file as the person gave it. */
export interface Source {
  /** Another for each time that a file is opened. */
  id: string;
  name: string;
  content: Uint8Array;
  /** For what it does not say itself. */
  ruleset: Ruleset;
  encoding?: string;
  /** As in `Variations`. */
  undecoded?: boolean;
  games: number;
  skipped: number;
  skippedLine: number;
}

export interface Step extends Edit {
  /** How many of its moves were on the board before it. */
  ply: number;
  /** It only follows the file's games, so there is nothing in it to lose. */
  isKnown?: boolean;
}

export interface Work {
  tree: Tree;
  /** The link of the line that it started with. */
  origin: string;
  source?: Source;
  caption?: Caption;
  rulesAssumed?: boolean;
  steps: Step[];
  /** The tree before the first step, and after each. */
  roots: [Branch, ...Branch[]];
  /** How many of the steps are done, and how many were when it was opened or saved, if any. */
  done: number;
  saved: number;
}

/** At least half as many can be undone. */
const mostSteps = 400;

export function workOn(tree: Tree): Work {
  const origin = analysisPath(tree.rules, tree.line);
  return { tree, origin, steps: [], roots: [tree.root], done: 0, saved: 0 };
}

export function isUnsaved({ steps, done, saved }: Pick<Work, "steps" | "done" | "saved">): boolean {
  const since = steps.slice(Math.min(done, saved), Math.max(done, saved));
  return saved < 0 || since.some(({ isKnown }) => !isKnown);
}

export function withEdit(work: Work, edit: Omit<Step, "ply">): Work {
  const { tree, steps, roots } = work;
  // A comment comes letter by letter, and is undone as a whole.
  const isTyping = (each?: Edit) =>
    each?.kind === "comment" && JSON.stringify(each.moves) === JSON.stringify(edit.moves);
  const goesOn = work.done !== work.saved && isTyping(edit) && isTyping(steps[work.done - 1]);
  const done = work.done - Number(goesOn);
  const from = done >= mostSteps ? mostSteps / 2 : 0;
  const [first = tree.root, ...later] = roots.slice(from, done + 1);
  const saved = work.saved <= done ? work.saved : isUnsaved(work) ? -1 : done;
  return redone({
    ...work,
    steps: [...steps.slice(from, done), { ...edit, ply: tree.ply }],
    roots: [first, ...later, edited(tree.root, edit)],
    done: done - from,
    saved: saved - from,
  });
}

export function redone(work: Work): Work {
  const [step, root] = [work.steps[work.done], work.roots[work.done + 1]];
  if (!step || !root) return work;
  const { kind, moves, ply } = step;
  const line = kind === "remove" ? moves.slice(0, -1) : moves;
  const tree = shownAt({ ...work.tree, root }, line, kind === "add" ? ply + 1 : line.length);
  return { ...work, tree, done: work.done + 1 };
}

export function undone(work: Work): Work {
  const [step, root] = [work.steps[work.done - 1], work.roots[work.done - 1]];
  if (!step || !root) return work;
  const tree = shownAt({ ...work.tree, root }, step.moves.slice(0, step.ply));
  return { ...work, tree, done: work.done - 1 };
}
