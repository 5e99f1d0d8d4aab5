import type { JSX } from "preact";

import { Token } from "../board/pieces";
import { playerOf } from "../model/game";
import type { Table } from "../model/table";
import { Name } from "../parts/basics";
import { useTicks } from "../parts/hooks";
import { Side } from "../protocol";
import { colourName, signed, timeText } from "../words";

const shortOfTimeMs = 15_000;

interface Props {
  table: Table;
  side: Side;
  place: string;
  inThePast: boolean;
}

/** A player and their clock. A finished game's clocks belong to its last position alone. */
export function Seat({ table, side, place, inThePast }: Props): JSX.Element {
  const { settings, timing, ending, turn } = table.game;
  const isTimed = Boolean(settings?.clock?.baseMs || settings?.clock?.perMoveMs);
  const graceMs = ending ? undefined : side === Side.A ? timing?.aGraceMs : timing?.bGraceMs;
  const isActor = table.actor === side;
  const isRunning = isActor && timing?.running === true;
  useTicks(isRunning || graceMs !== undefined, 100);
  const ms = table.clock(side);
  const change = side === Side.A ? ending?.aRating : ending?.bRating;
  const player = playerOf(table.game, side);
  const colourless = turn?.opening && !ending;
  return (
    <div class={`seat ${place}${isActor ? " acting" : ""}`}>
      <Token rules={table.rules} side={colourless ? undefined : side} />
      <div>
        {!colourless && <span class="unseen">{colourName(table.rules, side)}: </span>}
        <Name player={player} unrated={!settings?.rated} plain={table.isOurs && !ending} />{" "}
        {change && (
          <b class={change.after < change.before ? "change lost" : "change won"}>
            {signed(change.after - change.before)}
          </b>
        )}{" "}
        {table.game.yourSide === side && <span class="tag">you</span>}
        {graceMs !== undefined && (
          <small class="away">
            Disconnected: {timeText(table.countdown(graceMs), false)} to come back
          </small>
        )}
      </div>
      {isTimed && (!inThePast || !ending) && (
        <span
          role="timer"
          class={`clock${isRunning && table.current ? " running" : ""}${isRunning && ms < shortOfTimeMs ? " short" : ""}`}
        >
          {timeText(ms)}
        </span>
      )}
    </div>
  );
}
