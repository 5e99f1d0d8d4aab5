import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { includesCell, sideOfPly } from "../model/game";
import type { Cell, Ruleset } from "../protocol";
import { columnName, lookOf } from "../words";
import { type Candidate, Candidates, Foreseen, type Note, Notes, Offers, Square } from "./marks";
import { Frame, Piece, Surface, at, range } from "./pieces";

export interface Position {
  rules: Ruleset;
  moves: Cell[];
  line?: Cell[];
  forbidden?: Cell[];
  /** Moves that are recommended. */
  advice?: Cell[];
  /** A line that might follow. */
  foreseen?: Cell[];
  /** Moves with their values, the best first. */
  candidates?: Candidate[];
  /** The side of the central square that the next stone must be in. */
  square?: number;
  /** Fifth moves, in the order in which they are offered. */
  offers?: Cell[];
  /** A file's marks and labels. Each takes the place of its piece's number. */
  notes?: Note[];
  numbered?: boolean;
  /** The last move has not reached the server. */
  unsent?: boolean;
}

interface Props extends Position {
  labelled?: boolean;
  /** Where the next piece would go, and whether that awaits a second tap. */
  aim?: Cell;
  held?: boolean;
}

type Edge = "left" | "top" | "right" | "bottom";

/** The room around the cells, in cells. */
export function marginsOf(rules: Ruleset, labelled: boolean): Record<Edge, number> {
  const unit = Math.max(rules.width, rules.height) / 15;
  const edge = (lookOf(rules) === "stones" ? 0.2 : 0.35) * unit;
  const labels = labelled ? 0.75 * unit : edge;
  return { left: rules.gravity ? edge : labels, top: edge, right: edge, bottom: labels };
}

/** One stroke through the cells if they are one line. Two lines at once have only their rings. */
function strokeThrough(line: Cell[]): string {
  const points = line.map(({ row = 0, col = 0 }) => [col + 0.5, row + 0.5] as const);
  const [first, last] = [points[0], points[points.length - 1]];
  if (!first || !last) return "";
  const straight = points.every(
    ([x, y]) => (x - first[0]) * (last[1] - first[1]) === (y - first[1]) * (last[0] - first[0]),
  );
  return straight ? `M${first.join(" ")}L${last.join(" ")}` : "";
}

/** A position, for the eye alone. */
export function Picture({
  rules,
  moves,
  numbered,
  labelled = false,
  unsent,
  aim,
  held,
  ...marks
}: Props): JSX.Element {
  const { line = [], forbidden = [], advice = [], foreseen = [], candidates = [] } = marks;
  const { square = 0, offers = [], notes = [] } = marks;
  const { width, height } = rules;
  const look = lookOf(rules);
  const { left, top, right, bottom } = marginsOf(rules, labelled);
  const labelSize = (0.44 * Math.max(width, height)) / 15;
  const last = moves[moves.length - 1];
  // It would strike the numbers out.
  const stroke = numbered ? "" : strokeThrough(line);
  // A move and a quick reply make an entrance. Pieces that come in a crowd are simply there.
  const before = useRef({ count: moves.length, settled: moves.length }).current;
  if (moves.length < before.count || moves.length > before.count + 2) before.settled = moves.length;
  before.count = moves.length;
  const isBeaten = (cell: Cell) => line.length > 0 && !includesCell(line, cell);
  const noted = notes.map(({ cell }) => cell);
  const isFew = width <= 5;
  // A better move's ring goes around the piece of a line.
  const adviceRadius = foreseen.length === 0 ? 0.33 : isFew ? 0.45 : 0.52;
  const ghost = aim && (
    <g class={held ? "ghost held" : "ghost"} transform={at(aim)}>
      <Piece look={look} side={sideOfPly(moves.length)} />
    </g>
  );
  return (
    <svg
      class={`picture ${look}${isFew ? " few" : ""}`}
      viewBox={`${-left} ${-top} ${width + left + right} ${height + top + bottom}`}
      aria-hidden="true"
    >
      <Surface rules={rules} />
      {square > 0 && <Square side={square} rules={rules} />}
      {held && aim && (
        <path
          class="guides"
          d={`M${(aim.col ?? 0) + 0.5} 0V${height}M0 ${(aim.row ?? 0) + 0.5}H${width}`}
        />
      )}
      {offers.length > 0 && <Offers cells={offers} />}
      {moves.map((cell, index) => (
        <g
          key={`${index} ${at(cell)}`}
          transform={at(cell)}
          class={`piece${isBeaten(cell) ? " beaten" : ""}${unsent && cell === last ? " unsent" : ""}`}
        >
          <g
            class={index >= before.settled ? "arriving" : undefined}
            style={{ "--rows": (cell.row ?? 0) + 1 }}
          >
            <Piece look={look} side={sideOfPly(index)} />
          </g>
        </g>
      ))}
      {ghost}
      {look === "discs" && <Frame rules={rules} />}
      {stroke && (
        <g class="winning">
          <path class="casing" d={stroke} />
          <path d={stroke} />
        </g>
      )}
      {!stroke &&
        line.map((cell) => <circle key={at(cell)} class="ring" transform={at(cell)} r=".47" />)}
      {last &&
        (look === "marks" ? (
          <path
            class="last"
            transform={at(last)}
            d="M-.42-.28v-.14h.14M.28-.42h.14v.14M.42.28v.14h-.14M-.28.42h-.14v-.14"
          />
        ) : (
          <circle
            class={`last ply${moves.length % 2}`}
            transform={at(last)}
            r={numbered || includesCell(noted, last) ? 0.39 : 0.13}
          />
        ))}
      {numbered &&
        moves.map(
          (cell, index) =>
            !includesCell(noted, cell) && (
              <text
                key={index}
                class={`number ply${(index + 1) % 2}`}
                transform={`${at(cell)} scale(.01)`}
              >
                {index + 1}
              </text>
            ),
        )}
      {forbidden.map((cell) => (
        <path key={at(cell)} class="forbidden" transform={at(cell)} d="M-.2-.2l.4.4M.2-.2l-.4.4" />
      ))}
      {advice.map((cell) => (
        <circle key={at(cell)} class="advice" transform={at(cell)} r={adviceRadius} />
      ))}
      {notes.length > 0 && <Notes all={notes} moves={moves} />}
      {foreseen.length > 0 && <Foreseen look={look} cells={foreseen} played={moves.length} />}
      {candidates.length > 0 && <Candidates all={candidates} noted={noted} />}
      {labelled && (
        <g class="labels" transform="scale(.01)" font-size={100 * labelSize}>
          {range(width).map((col) => (
            <text key={col} x={100 * col + 50} y={100 * height + 45 * bottom}>
              {columnName(col, rules)}
            </text>
          ))}
          {!rules.gravity &&
            range(height).map((row) => (
              <text key={`r${row}`} x={-45 * left} y={100 * row + 50}>
                {height - row}
              </text>
            ))}
        </g>
      )}
    </svg>
  );
}
