import type { JSX } from "preact";

import { Token } from "../board/pieces";
import { isTimed } from "../catalog";
import { playerOf } from "../model/game";
import type { Table } from "../model/table";
import { Name } from "../parts/basics";
import { useTicks } from "../parts/hooks";
import { Side } from "../protocol";
import { colourName, signed, timeText } from "../words";
import { t } from "../words/language";

const shortOfTimeMs = 15_000;

interface Props {
  table: Table;
  side: Side;
  place: string;
  inThePast: boolean;
}

/** A player, their score and their clock. A finished game's clocks belong to its last position alone. */
export function Seat({ table, side, place, inThePast }: Props): JSX.Element {
  const { settings, timing, ending, turn, score } = table.game;
  const wins = side === Side.A ? score?.aWins : score?.bWins;
  const isActor = table.actor === side;
  const isRunning = isActor && timing?.running === true;
  useTicks(isRunning, 100);
  const ms = table.clock(side);
  const change = side === Side.A ? ending?.aRating : ending?.bRating;
  const player = playerOf(table.game, side);
  const version = (side === Side.A ? table.game.a : table.game.b)?.version;
  // Only the players of a game that the server keeps have pages.
  const isPlain = !table.game.id || (table.isOurs && !ending);
  const colourless = turn?.opening && !ending;
  return (
    <div class={`seat ${place}${isActor ? " acting" : ""}`}>
      <Token rules={table.rules} side={colourless ? undefined : side} />
      <div>
        {!colourless && <span class="unseen">{colourName(table.rules, side)}: </span>}
        <Name player={player} unrated={!settings?.rated} plain={isPlain} version={version} />{" "}
        {change && (
          <b class={change.after < change.before ? "change lost" : "change won"}>
            {signed(change.after - change.before)}
          </b>
        )}{" "}
        {table.game.yourSide === side && <span class="tag">{t("you")}</span>}
        {table.graceMs(side) !== undefined && <span class="tag away">{t("a player|away")}</span>}
      </div>
      {wins !== undefined && (
        <b
          class="wins"
          role="img"
          aria-label={t("{wins, plural, one {# win} other {# wins}} in the series", { wins })}
        >
          {wins}
        </b>
      )}
      {isTimed(settings?.clock) && (!inThePast || !ending) && (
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
