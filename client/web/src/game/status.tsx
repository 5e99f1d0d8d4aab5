import type { JSX } from "preact";

import { sideOfPly } from "../model/game";
import type { Table } from "../model/table";
import { sendMove } from "../model/tables";
import { useTicks } from "../parts/hooks";
import { colourName, moveName, timeText } from "../words";
import { choiceWords, endingText, turnText } from "../words/play";

/** The time for a first move, or the last minutes of a move without a clock. */
function Deadline({ table }: { table: Table }): JSX.Element | null {
  const limitMs = table.game.ending ? undefined : table.game.timing?.moveLimitMs;
  useTicks(limitMs !== undefined, 500);
  if (limitMs === undefined || table.countdown(limitMs) > 120_000) return null;
  return <small role="timer">{timeText(table.countdown(limitMs), false)} left for this move</small>;
}

export function Status({ table }: { table: Table }): JSX.Element {
  const { game, rules, cells } = table;
  const [headline, detail] = game.ending
    ? endingText(game, game.ending)
    : turnText(game, table.actor);
  const last = cells[cells.length - 1];
  const choices = table.isOurTurn ? (game.turn?.choices ?? []) : [];
  return (
    <div class={`status${table.isOurTurn ? " yours" : ""}${game.ending ? " over" : ""}`}>
      <div role="status">
        {last && (
          <span class="unseen">
            {colourName(rules, sideOfPly(cells.length - 1))} played {moveName(last, rules)}.{" "}
          </span>
        )}
        <strong>{headline}</strong> <span>{detail}</span>
      </div>
      <Deadline table={table} />
      {choices.length > 0 && (
        <div class="buttons">
          {choices.map((choice) => (
            <button key={choice} class="primary" onClick={() => sendMove(table, choice)}>
              {choiceWords(choice, game).button}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
