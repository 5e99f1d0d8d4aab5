import type { JSX } from "preact";

import { preferences } from "../model/preferences";
import { worthOf } from "../outlook";
import { Toggle } from "../parts/fields";
import type { Cell, Ruleset } from "../protocol";
import { cellName, moveName } from "../words";
import { type Search, countFor } from "./hooks";

const mostInView = 7;

interface Props {
  rules: Ruleset;
  search: Search;
  /** With the line's place in the list, or nothing once it is no longer pointed at. */
  onPoint: (index: number | undefined) => void;
  onPlay: (line: Cell[]) => void;
}

/** The best moves for the side to move, each with its value and how play may go on. */
export function Lines({ rules, search, onPoint, onPlay }: Props): JSX.Element {
  const { found, busy, deepen } = search;
  const { bestMoves } = preferences.value;
  return (
    <section class="lines" aria-label="Best moves">
      <header>
        <Toggle label="Best moves" of="bestMoves" />
        <small class={busy ? "waiting" : undefined}>
          {busy ? "Searching…" : found?.settled && "Settled"}
        </small>
        {found && !found.settled && (
          <button class="slim" aria-disabled={busy} onClick={() => busy || deepen()}>
            Deeper
          </button>
        )}
      </header>
      {bestMoves && (
        <ol style={{ "--lines": Math.min(countFor(rules), mostInView) }}>
          {found?.lines.map(({ moves, outlook }, index) => {
            const [first = {}, ...rest] = moves;
            const { kind, text } = worthOf(outlook);
            return (
              <li key={index}>
                <button
                  onClick={() => onPlay(moves)}
                  onPointerMove={(event) => event.pointerType === "mouse" && onPoint(index)}
                  onPointerLeave={() => onPoint(undefined)}
                  onFocus={(event) =>
                    event.currentTarget.matches(":focus-visible") && onPoint(index)
                  }
                  onBlur={() => onPoint(undefined)}
                >
                  <b>{moveName(first, rules)}</b> <span class={`worth ${kind}`}>{text}</span>{" "}
                  <small>{rest.map((cell) => cellName(cell, rules)).join(" ")}</small>
                </button>
              </li>
            );
          })}
        </ol>
      )}
    </section>
  );
}
