import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { doubleTapMs } from "../board/board";
import { hasDraft, offersOf } from "../model/draft";
import { beforeOffers, sideOfPly } from "../model/game";
import type { Table } from "../model/table";
import { useTicks } from "../parts/hooks";
import type { Analysis_Hint as Hint } from "../protocol";
import { colourName, moveName, timeText } from "../words";
import { openingName, stepText } from "../words/opening";
import { endingText, turnText } from "../words/play";
import { OpeningButtons } from "./opening";

/** The time for a first move, or the last minutes of a move without a clock. */
function Deadline({ table }: { table: Table }): JSX.Element | null {
  const limitMs = table.game.ending ? undefined : table.game.timing?.moveLimitMs;
  useTicks(limitMs !== undefined, 500);
  if (limitMs === undefined || table.countdown(limitMs) > 120_000) return null;
  return <small role="timer">{timeText(table.countdown(limitMs), false)} left for this move</small>;
}

/** An opening is named for this many stones. */
const namedAfter = 3;

type Props = { table: Table; ply: number; hint?: Hint };

/** `ply` is how many moves are on the board. */
export function Status({ table, ply, hint }: Props): JSX.Element {
  const { game, rules, cells, objection } = table;
  const box = useRef<HTMLDivElement>(null);
  const [headline, detail] = game.ending
    ? endingText(game, game.ending)
    : (stepText(game, hasDraft(table)) ?? turnText(game, table.actor));
  const last = cells[cells.length - 1];
  const named = ply >= namedAfter && game.turn?.named;
  const offers = cells.length === beforeOffers ? offersOf(table) : [];
  // The button is about to go. The keyboard must not lose its place, and what is under the box
  // must not move up into the second half of a double tap.
  const holdPlace = () => {
    const { current: element } = box;
    if (!element) return;
    element.focus({ preventScroll: true });
    element.style.minHeight = `${element.offsetHeight}px`;
    setTimeout(() => (element.style.minHeight = ""), doubleTapMs);
  };
  return (
    <div
      ref={box}
      tabIndex={-1}
      class={`status${table.isOurTurn ? " yours" : ""}${game.ending ? " over" : ""}`}
    >
      <div>
        {named && <span class="tag named">{openingName(named)}</span>}
        <div role="status">
          {last && (
            <span class="unseen">
              {colourName(rules, sideOfPly(cells.length - 1))} played {moveName(last, rules)}.{" "}
            </span>
          )}
          <strong>{headline}</strong>{" "}
          <div class="detail">
            <span>{detail}</span>
            {objection && <span class="objection">{objection}</span>}
          </div>
          {offers.length > 0 && (
            <span class="unseen">
              Offers: {offers.map((cell) => moveName(cell, rules)).join(", ")}.
            </span>
          )}
        </div>
      </div>
      <OpeningButtons table={table} hint={hint} onPress={holdPlace} />
      <Deadline table={table} />
    </div>
  );
}
