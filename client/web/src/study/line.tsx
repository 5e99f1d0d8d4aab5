// A line that was not played. The board shows it up to the move that is picked here.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { Token } from "../board/pieces";
import { sideOfPly } from "../model/game";
import { IconButton } from "../parts/basics";
import { useCurrentInView } from "../parts/steps";
import type { Cell, Ruleset } from "../protocol";
import { cellName, colourName } from "../words";
import { t } from "../words/language";

export interface Stepped {
  cells: Cell[];
  /** Those that are on the board. */
  shown: Cell[];
  showUpTo: (count: number) => void;
}

/** Each new `source` starts with its whole line on the board, or with none of it. */
export function useStepped(source: unknown, cells: Cell[] = [], isWhole = true): Stepped {
  const [picked, pick] = useState<{ source: unknown; count: number }>();
  const count = picked && picked.source === source ? picked.count : isWhole ? cells.length : 0;
  return { cells, shown: cells.slice(0, count), showUpTo: (count) => pick({ source, count }) };
}

interface Props {
  rules: Ruleset;
  /** How many moves come before it. */
  played: number;
  line: Stepped;
  /** Its last move wins the game. */
  toTheEnd: boolean;
}

export function Line({ rules, played, line, toTheEnd }: Props): JSX.Element | null {
  const { cells, shown, showUpTo } = line;
  const list = useRef<HTMLOListElement>(null);
  useCurrentInView(list, shown.length);
  if (cells.length === 0) return null;
  const title = toTheEnd
    ? t("How {colour} wins", { colour: colourName(rules, sideOfPly(played + cells.length - 1)) })
    : t("A likely line");
  const step = (icon: "first" | "previous" | "next" | "last", label: string, to: number) => {
    const count = Math.max(0, Math.min(cells.length, to));
    const isThere = count === shown.length;
    return (
      <IconButton
        {...{ icon, label }}
        data-stepper
        aria-disabled={isThere}
        onClick={() => showUpTo(count)}
      />
    );
  };
  return (
    <div class="sequel" role="group" aria-label={title}>
      <header>
        <b>{title}</b>
        {step("first", t("Before the line"), 0)}
        {step("previous", t("Back in the line"), shown.length - 1)}
        {step("next", t("On in the line"), shown.length + 1)}
        {step("last", t("The whole line"), cells.length)}
      </header>
      <ol ref={list}>
        {cells.map((cell, index) => (
          <li key={index}>
            <button
              aria-current={index + 1 === shown.length}
              tabIndex={index + 1 === Math.max(shown.length, 1) ? 0 : -1}
              onClick={() => showUpTo(index + 1)}
            >
              <small>{index + 1}.</small>
              <Token rules={rules} side={sideOfPly(played + index)} />
              <span class="unseen">{colourName(rules, sideOfPly(played + index))}</span>
              {cellName(cell, rules)}
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
