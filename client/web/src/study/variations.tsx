import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { sideOfPly } from "../model/game";
import { keyOf } from "../model/study";
import {
  type Branch,
  type Tree,
  isOnMainLine,
  movesOf,
  shownAt,
  shownOf,
  switched,
  wayOf,
} from "../model/tree";
import { useWindowEvent } from "../parts/hooks";
import { isTyping, useCurrentInView, useKeys } from "../parts/steps";
import type { Cell } from "../protocol";
import { cellName, colourName } from "../words";
import { t } from "../words/language";
import { type Work, redone, undone, withEdit } from "./work";

/** Of a larger tree only the line that is followed is written out, with the moves that leave it. */
const mostWritten = 300;

/** The moves as a text, in which each variation follows the move that it stands in for. */
function written(tree: Tree, onShow: (tree: Tree) => void): JSX.Element[] {
  const { rules, root } = tree;
  const shown = shownOf(tree);
  const followed = new Set(wayOf(root, tree.line));
  const isOpen = (branch: Branch) => root.size <= mostWritten || followed.has(branch);
  const move = (branch: Branch, moves: Cell[]) => (
    <button
      key={`${moves.length}`}
      class={branch.notes?.comment ? "commented" : undefined}
      aria-current={branch === shown}
      aria-label={`${moves.length}. ${cellName(branch.cell, rules)}, ${colourName(rules, sideOfPly(moves.length - 1))}`}
      tabIndex={branch === shown ? 0 : -1}
      onClick={() => onShow(shownAt(tree, moves))}
    >
      <small>{moves.length}.</small>
      {cellName(branch.cell, rules)}
      {branch.size > 0 && !isOpen(branch) && "…"}
    </button>
  );
  const line = (branches: Branch[], before: Cell[]): JSX.Element[] => {
    const parts: JSX.Element[] = [];
    for (
      let [main, ...others] = branches;
      main;
      [main, ...others] = isOpen(main) ? main.next : []
    ) {
      const variations = others.map((branch) => (
        <div
          key={`${before.length} ${cellName(branch.cell, rules)}`}
          class={isOpen(branch) ? undefined : "folded"}
          role="group"
          aria-label={t("Variation")}
        >
          {line([branch], before)}
        </div>
      ));
      before = [...before, main.cell];
      parts.push(move(main, before), ...variations);
    }
    return parts;
  };
  return line(root.next, []);
}

interface Props {
  work: Work;
  onChange: (work: Work) => void;
  onShow: (tree: Tree) => void;
}

export function Variations({ work, onChange, onShow }: Props): JSX.Element | null {
  const { tree, steps, done } = work;
  const list = useRef<HTMLDivElement>(null);
  const moves = useMemo(() => written(tree, onShow), [tree]);
  useCurrentInView(list, keyOf(tree.rules, movesOf(tree)));
  const [previous, next] = [switched(tree, -1), switched(tree, 1)];
  useKeys(
    previous && next ? { ArrowUp: () => onShow(previous), ArrowDown: () => onShow(next) } : {},
  );
  useWindowEvent("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && !isTyping(event) && event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    onChange(key === "z" && !event.shiftKey ? undone(work) : redone(work));
  });
  const edit = (kind: "promote" | "remove") =>
    onChange(withEdit(work, { kind, moves: movesOf(tree) }));
  // Not `disabled`, which would drop the focus when a button has done all that it can.
  const action = (label: string, isPossible: boolean, act: () => void, isStepper = false) => (
    <button
      class="slim"
      aria-disabled={!isPossible}
      data-stepper={isStepper || undefined}
      // A system's double click may be slower than the one that the whole page ignores.
      onClick={({ detail }) => isPossible && (isStepper || detail <= 1) && act()}
    >
      {label}
    </button>
  );
  return (
    <section class="variations" aria-label={t("Moves")}>
      <div ref={list} class="tree" tabIndex={tree.ply === 0 && moves.length > 0 ? 0 : undefined}>
        {moves.length > 0 ? (
          moves
        ) : (
          <small>{t("Play moves for both sides. Each one is kept here.")}</small>
        )}
      </div>
      <div class="buttons">
        {action(t("Other branch"), next !== undefined, () => next && onShow(next), true)}
        {action(t("Make main line"), !isOnMainLine(tree), () => edit("promote"))}
        {action(t("Delete move"), tree.ply > 0, () => edit("remove"))}
        {action(t("Undo"), done > 0, () => onChange(undone(work)), true)}
        {action(t("Redo"), done < steps.length, () => onChange(redone(work)), true)}
      </div>
    </section>
  );
}
