import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { includesCell, isInSquare, landed, sameCell, sideOfPly } from "../model/game";
import { expectSecondTap } from "../parts/taps";
import type { Cell } from "../protocol";
import { cellName, colourName, moveName } from "../words";
import { t } from "../words/language";
import { noteText } from "./marks";
import { Picture, type Position, marginsOf } from "./picture";
import { range } from "./pieces";

/** A finger covers more than this, so on smaller cells a tap only aims. */
const smallestSureCellPx = 38;

const refusalFlash = [{ background: "#f2402eb0" }, { background: "#f2402e00" }];

const steps: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Props extends Position {
  /** Set while the person may move. */
  onPlay?: (cell: Cell) => void;
  /** A tap only marks a cell or clears it, and so needs no aiming. */
  marking?: boolean;
  /** A tap on such a cell is passed on at once, to be answered with the reason. */
  isRefused?: (cell: Cell) => boolean;
  /** A tap picks one of the offers. */
  keeping?: boolean;
  /** For a tap on a piece, or on a full column. */
  onTaken?: (cell: Cell) => void;
  /** Takes every tap, on a piece too, in place of the others. */
  onMark?: (cell: Cell) => void;
}

/** A position that can be played on by mouse, finger or keyboard, and read out cell by cell. */
export function Board(props: Props): JSX.Element {
  const { onPlay, onTaken, onMark, marking, keeping, isRefused, ...position } = props;
  const { rules, moves, line = [], forbidden = [], advice = [], notes = [] } = position;
  const { foreseen = [], candidates = [], square = 0, offers = [], unsent } = position;
  const { width, height } = rules;
  const grid = useRef<HTMLDivElement>(null);
  const pointer = useRef("");
  const centre = { row: Math.floor(height / 2), col: Math.floor(width / 2) };
  const [focused, setFocused] = useState(centre);
  // A smaller board may have taken the place of the last.
  const cursor = focused.row < height && focused.col < width ? focused : centre;
  const [aim, setAim] = useState<Cell>();
  const [held, setHeld] = useState<Cell>();
  useEffect(() => setHeld(undefined), [moves.length, !onPlay, marking]);

  const plies = new Map(moves.map(({ row = 0, col = 0 }, index) => [row * width + col, index]));
  const plyAt = ({ row = 0, col = 0 }: Cell) => plies.get(row * width + col);
  const isFree = (cell: Cell) => (cell.row ?? 0) >= 0 && plyAt(cell) === undefined;
  /** Where the piece is to be drawn, for a tap on that cell. */
  const target = (cell: Cell | undefined): Cell | undefined => {
    if (!cell || !onPlay) return undefined;
    const free = landed(cell, moves, rules);
    return isFree(free) ? free : undefined;
  };

  const isOpen = (cell: Cell) => {
    const wanted = target(cell);
    return wanted !== undefined && !isRefused?.(wanted);
  };
  /** Whether a finger could have been meant for a neighbour. */
  const isAmongOthers = ({ row = 0, col = 0 }: Cell) =>
    [-1, 0, 1].some((down) =>
      [-1, 0, 1].some((on) => (down || on) && isOpen({ row: row + down, col: col + on })),
    );

  const tap = (cell: Cell, cellPx: number) => {
    if (onMark) return onMark(cell);
    const wanted = target(cell);
    const isRough = pointer.current === "touch" && cellPx < smallestSureCellPx;
    const unsure = isRough && !marking && isOpen(cell) && isAmongOthers(cell);
    pointer.current = "";
    if (wanted && unsure && !sameCell(held, wanted)) {
      expectSecondTap();
      return setHeld(wanted);
    }
    setHeld(undefined);
    if (wanted) return onPlay?.(wanted);
    if (isFree(landed(cell, moves, rules)) || !(onPlay || onTaken)) return;
    const { row = 0, col = 0 } = cell;
    grid.current?.children[row]?.children[col]?.animate(refusalFlash, 500);
    onTaken?.(cell);
  };

  const press = (event: KeyboardEvent) => {
    const step = steps[event.key];
    if (event.key === "Enter" || event.key === " ") tap(cursor, Infinity);
    else if (!step || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!step) return;
    const row = grid.current?.children[cursor.row + step[0]];
    row?.querySelectorAll("div")[cursor.col + step[1]]?.focus();
  };

  const describe = (cell: Cell) => {
    const ply = plyAt(cell);
    const among = (cells: Cell[]) => includesCell(cells, cell);
    const offer = offers.findIndex((each) => sameCell(each, cell));
    const step = foreseen.findIndex((each) => sameCell(each, cell));
    return [
      rules.gravity
        ? t("column {name}, row {row}", {
            name: cellName(cell, rules),
            row: height - (cell.row ?? 0),
          })
        : cellName(cell, rules),
      ply === undefined
        ? t("a cell|free")
        : t("{colour}, move {number}", {
            colour: colourName(rules, sideOfPly(ply)),
            number: ply + 1,
          }),
      ply === moves.length - 1 && (unsent ? t("not sent yet") : t("last move")),
      among(line) && t("winning line"),
      among(forbidden) && t("forbidden"),
      !isInSquare(cell, square, rules) && t("outside the square"),
      offer >= 0 && t("offer {number}", { number: offer + 1 }),
      step >= 0 &&
        t("{colour} in step {number} of the line", {
          colour: colourName(rules, sideOfPly(moves.length + step)),
          number: step + 1,
        }),
      ...notes.filter((note) => sameCell(note.cell, cell)).map(noteText),
      candidates.find((each) => sameCell(each.cell, cell))?.worth.text,
      among(advice) && t("recommended"),
    ]
      .filter(Boolean)
      .join(", ");
  };

  const aimed = target(held ?? aim);
  const ghost = aimed && !marking && isOpen(aimed) ? aimed : undefined;
  const { left, top, right, bottom } = marginsOf(rules, true);
  const [across, down] = [width + left + right, height + top + bottom];
  const inset = [top / down, right / across, bottom / down, left / across]
    .map((share) => `${100 * share}%`)
    .join(" ");
  return (
    <div class="stage" style={{ "--ratio": across / down }}>
      <div class={onPlay ? "board playable" : "board"}>
        <Picture {...position} labelled aim={ghost} held={held !== undefined} />
        <div
          ref={grid}
          class="cells"
          role="grid"
          aria-label={t("Board")}
          style={{ inset }}
          onKeyDown={press}
          onPointerLeave={() => setAim(undefined)}
        >
          {range(height).map((row) => (
            <div key={row} role="row">
              {range(width).map((col) => (
                <div
                  key={col}
                  role="gridcell"
                  aria-label={describe({ row, col })}
                  tabIndex={sameCell(cursor, { row, col }) ? 0 : -1}
                  onFocus={(event) => {
                    setFocused({ row, col });
                    if (event.currentTarget.matches(":focus-visible")) setAim({ row, col });
                  }}
                  onBlur={() => setAim(undefined)}
                  onPointerDown={(event) => (pointer.current = event.pointerType)}
                  onPointerEnter={(event) => event.pointerType === "mouse" && setAim({ row, col })}
                  onClick={(event) => tap({ row, col }, event.currentTarget.offsetWidth)}
                />
              ))}
            </div>
          ))}
        </div>
      </div>
      {held && (
        <button class="primary confirm" onClick={() => tap(held, Infinity)}>
          {keeping
            ? t("Keep {move}", { move: moveName(held, rules) })
            : t("Play {move}", { move: moveName(held, rules) })}
        </button>
      )}
    </div>
  );
}
