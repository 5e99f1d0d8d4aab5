// What analysis and openings draw over a position.
import type { JSX } from "preact";

import { sideOfPly } from "../model/game";
import type { Worth } from "../outlook";
import type { Cell, Ruleset } from "../protocol";
import type { Look } from "../words";
import { Piece, at } from "./pieces";

export interface Candidate {
  cell: Cell;
  worth: Worth;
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

/** A proof is a solid square, and an estimate a dashed circle. The best comes first. */
export function Candidates({ all }: { all: Candidate[] }): JSX.Element {
  return (
    <g class="candidates">
      {all.map(({ cell, worth: { kind, sign } }, index) => (
        <g key={at(cell)} transform={at(cell)}>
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
