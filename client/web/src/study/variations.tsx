import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import { sideOfPly } from "../model/game";
import { keyOf } from "../model/study";
import {
  type Branch,
  type Tree,
  after,
  isOnMainLine,
  movesOf,
  shownAt,
  switched,
  withMainLine,
  withoutLast,
} from "../model/tree";
import { useCurrentInView, useKeys } from "../parts/steps";
import type { Cell } from "../protocol";
import { cellName, colourName } from "../words";
import { t } from "../words/language";

interface Props {
  tree: Tree;
  onChange: (tree: Tree) => void;
}

/** The moves as a text, in which each variation follows the move that it stands in for. */
function written({ tree, onChange }: Props): JSX.Element[] {
  const { rules } = tree;
  const shown = after(tree.branches, movesOf(tree));
  const move = ({ cell, next }: Branch, moves: Cell[]) => (
    <button
      key={`${moves.length}`}
      aria-current={next === shown}
      aria-label={`${moves.length}. ${cellName(cell, rules)}, ${colourName(rules, sideOfPly(moves.length - 1))}`}
      tabIndex={next === shown ? 0 : -1}
      onClick={() => onChange(shownAt(tree, moves))}
    >
      <small>{moves.length}.</small>
      {cellName(cell, rules)}
    </button>
  );
  const line = (branches: Branch[], before: Cell[]): JSX.Element[] => {
    const [main, ...others] = branches;
    if (!main) return [];
    const moves = [...before, main.cell];
    const variations = others.map((branch) => (
      <div
        key={`${moves.length} ${cellName(branch.cell, rules)}`}
        role="group"
        aria-label={t("Variation")}
      >
        {line([branch], before)}
      </div>
    ));
    return [move(main, moves), ...variations, ...line(main.next, moves)];
  };
  return line(tree.branches, []);
}

export function Variations({ tree, onChange }: Props): JSX.Element | null {
  const list = useRef<HTMLDivElement>(null);
  const [deletion, setDeletion] = useState<{ from: Tree; left: Branch[] }>();
  const moves = useMemo(() => written({ tree, onChange }), [tree]);
  useCurrentInView(list, keyOf(tree.rules, movesOf(tree)));
  const [previous, next] = [switched(tree, -1), switched(tree, 1)];
  useKeys(
    previous && next ? { ArrowUp: () => onChange(previous), ArrowDown: () => onChange(next) } : {},
  );
  const remove = () => {
    const rest = withoutLast(tree);
    setDeletion({ from: tree, left: rest.branches });
    onChange(rest);
  };
  // Not `disabled`, which would drop the focus when a button has done all that it can.
  const action = (label: string, isPossible: boolean, act: () => void) => (
    <button class="slim" aria-disabled={!isPossible} onClick={() => isPossible && act()}>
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
        {action(t("Other branch"), next !== undefined, () => next && onChange(next))}
        {action(t("Make main line"), !isOnMainLine(tree), () => onChange(withMainLine(tree)))}
        {action(t("Delete move"), tree.ply > 0, remove)}
        {deletion?.left === tree.branches && action(t("Undo"), true, () => onChange(deletion.from))}
      </div>
    </section>
  );
}
