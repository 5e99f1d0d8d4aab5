import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { Token } from "../board/pieces";
import { preferences } from "../model/preferences";
import type { Table } from "../model/table";
import { Icon } from "../parts/basics";
import type { Analysis_Review as Review } from "../protocol";
import { cellName, colourName, sideOfPly } from "../words";
import { signOf } from "./coach";

interface Props {
  table: Table;
  /** How many moves are on the board. */
  ply: number;
  onShow: (ply: number) => void;
  review?: Review;
}

export function Moves({ table: { game, rules, cells }, ply, onShow, review }: Props): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const steps = { Home: 0, ArrowLeft: ply - 1, ArrowRight: ply + 1, End: cells.length };
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const isTyping =
        event.target instanceof Element && event.target.closest("input, select, dialog");
      if (isTyping || event.altKey || event.metaKey || !(event.key in steps)) return;
      event.preventDefault();
      onShow(steps[event.key as keyof typeof steps]);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  useEffect(() => {
    const item = list.current?.children[ply - 1];
    // Not scrollIntoView, which would move the whole page too.
    if (list.current && item instanceof HTMLElement)
      list.current.scrollTop = item.offsetTop - list.current.clientHeight / 2;
  }, [ply]);

  const step = (name: "first" | "previous" | "next" | "last", to: number) => (
    <button
      class="icon"
      aria-label={`The ${name} move`}
      aria-disabled={to === ply || to < 0 || to > cells.length}
      onClick={() => onShow(to)}
    >
      <Icon name={name} />
    </button>
  );
  const { numbers } = preferences.value;
  return (
    <section class="moves" aria-label="Moves">
      <div class="steps">
        {step("first", steps.Home)}
        {step("previous", steps.ArrowLeft)}
        {step("next", steps.ArrowRight)}
        {step("last", steps.End)}
        <button
          class="slim"
          aria-pressed={numbers}
          onClick={() => preferences.update({ numbers: !numbers })}
        >
          Numbers
        </button>
      </div>
      <ol ref={list}>
        {cells.map((cell, index) => {
          const sign = signOf(review?.verdicts[index]);
          return (
            <li key={index}>
              <button
                aria-current={index + 1 === ply}
                tabIndex={index + 1 === Math.max(ply, 1) ? 0 : -1}
                onClick={() => onShow(index + 1)}
              >
                <small>{index + 1}.</small>
                <Token rules={rules} side={sideOfPly(index)} />
                <span class="unseen">{colourName(rules, sideOfPly(index))}</span>
                <b>
                  {cellName(cell, rules)}
                  <span class="sign">{sign}</span>
                </b>
                {sign && <span class="unseen">a mistake</span>}
                <small>{((game.moves[index]?.timeMs ?? 0) / 1000).toFixed(1)} s</small>
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
