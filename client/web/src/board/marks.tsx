// What analysis and openings draw over a position.
import type { JSX } from "preact";

import { includesCell, sameCell, sideOfPly } from "../model/game";
import type { Worth } from "../outlook";
import type { Cell, Ruleset } from "../protocol";
import type { Look } from "../words";
import { t } from "../words/language";
import { Piece, at } from "./pieces";

export interface Candidate {
  cell: Cell;
  worth: Worth;
}

const shapes = {
  circle: { path: "M-.25 0a.25.25 0 00.5 0 .25.25 0 00-.5 0", name: t("a mark on a cell|circle") },
  square: { path: "M-.22-.22h.44v.44h-.44z", name: t("a mark on a cell|square") },
  triangle: { path: "M0-.29L.26.17h-.52z", name: t("a mark on a cell|triangle") },
  cross: { path: "M-.2-.2l.4.4M.2-.2l-.4.4", name: t("a mark on a cell|cross") },
};

/** What a person has written on a cell. */
export type Note = { cell: Cell; shape: keyof typeof shapes } | { cell: Cell; label: string };

export function noteText(note: Note): string {
  return "shape" in note ? shapes[note.shape].name : t("label {text}", { text: note.label });
}

/** As much of it as a cell can hold. */
function Label({ text }: { text: string }): JSX.Element {
  const all = [...text];
  const shown = all.length > 4 ? [...all.slice(0, 3), "…"] : all;
  // Chinese, Japanese and Korean characters are about twice as wide.
  const width = shown.length + shown.filter((each) => each >= "\u2e80").length;
  return (
    <g>
      <text transform={`scale(${0.01 / Math.max(1, width / 2.2)})`}>{shown.join("")}</text>
    </g>
  );
}

export function Notes({ all, moves }: { all: Note[]; moves: Cell[] }): JSX.Element {
  return (
    <g class="notes">
      {all.map((note, index) => (
        <g
          key={index}
          class={moves.findIndex((each) => sameCell(each, note.cell)) % 2 ? undefined : "on-first"}
          transform={at(note.cell)}
        >
          {"shape" in note ? (
            <g>
              <path class="casing" d={shapes[note.shape].path} />
              <path d={shapes[note.shape].path} />
            </g>
          ) : (
            <Label text={note.label} />
          )}
        </g>
      ))}
    </g>
  );
}

interface Line {
  look: Look;
  cells: Cell[];
  /** How many moves come before it. */
  played: number;
}

/** A line that has not been played, numbered from 1. */
export function Foreseen({ look, cells, played }: Line): JSX.Element {
  return (
    <g class="foreseen">
      {cells.map((cell, index) => (
        <g key={index} transform={at(cell)}>
          <g class="shade">
            <Piece look={look} side={sideOfPly(played + index)} />
          </g>
          <text transform="scale(.01)">{index + 1}</text>
        </g>
      ))}
    </g>
  );
}

const aside = " translate(.36 .36) scale(.6)";

/** A proof is a solid square, and an estimate a dashed circle. The best comes first. A note is not covered. */
export function Candidates({ all, noted }: { all: Candidate[]; noted: Cell[] }): JSX.Element {
  return (
    <g class="candidates">
      {all.map(({ cell, worth: { kind, sign } }, index) => (
        <g key={at(cell)} transform={includesCell(noted, cell) ? at(cell) + aside : at(cell)}>
          <g class={index === 0 ? `${kind} best` : kind}>
            {kind === "guess" ? (
              <circle r=".45" />
            ) : (
              <rect x="-.42" y="-.42" width=".84" height=".84" rx=".12" />
            )}
            <text class={sign.length > 2 ? "long" : undefined} transform="scale(.01)">
              {sign}
            </text>
          </g>
        </g>
      ))}
    </g>
  );
}

/** The central square that the next stone must be in. All else is shaded. */
export function Square({ side, rules }: { side: number; rules: Ruleset }): JSX.Element {
  const { width, height } = rules;
  const outline = `M${(width - side) / 2} ${(height - side) / 2}h${side}v${side}h${-side}z`;
  return (
    <g class="square">
      <path class="outside" d={`M-1-1H${width + 1}V${height + 1}H-1z${outline}`} />
      <path d={outline} />
    </g>
  );
}

/** Fifth moves, numbered from 1. */
export function Offers({ cells }: { cells: Cell[] }): JSX.Element {
  return (
    <g class="offered">
      {cells.map((cell, index) => (
        <g key={at(cell)} transform={at(cell)}>
          <circle r=".41" />
          <text transform="scale(.01)">{index + 1}</text>
        </g>
      ))}
    </g>
  );
}
