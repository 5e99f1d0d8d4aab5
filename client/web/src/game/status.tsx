import type { JSX } from "preact";

import type { Table } from "../model/table";
import { sendMove } from "../model/tables";
import { useTicks } from "../parts/hooks";
import { Choice, Side } from "../protocol";
import { colourName, endingText, inColours, moveName, nameAt, sideOfPly, timeText } from "../words";

/** Who acts, and under an opening rule, what they are to do. */
function turnText(table: Table): [string, string] {
  const { game, rules, actor, isOurTurn } = table;
  const { choices = [], opening, forbidden = [] } = game.turn ?? {};
  const name = nameAt(game, actor);
  const next = colourName(rules, sideOfPly(game.moves.length));
  if (choices.length > 0) {
    const ways = `take X${choices.includes(Choice.TWO) ? ", add two pieces and hand the choice back" : ""}, or play on as O`;
    return isOurTurn
      ? ["Choose your colour", inColours(`You may ${ways} by making its move.`, rules)]
      : [`${name} chooses a colour`, inColours(`They may ${ways}.`, rules)];
  }
  if (opening) {
    return isOurTurn
      ? [
          `Place a piece for ${next}`,
          "Your opponent then chooses a colour, so it pays to keep things even.",
        ]
      : [`${name} sets up the opening`, "The other player then chooses a colour."];
  }
  const fouls =
    forbidden.length > 0 ? `The crosses mark what ${colourName(rules, Side.A)} may not play.` : "";
  return [
    isOurTurn ? "Your turn" : `${name} to move`,
    fouls || (isOurTurn ? `You play ${next}.` : ""),
  ];
}

/** The time for a first move, or the last minutes of a move without a clock. */
function Deadline({ table }: { table: Table }): JSX.Element | null {
  const limitMs = table.game.ending ? undefined : table.game.timing?.moveLimitMs;
  useTicks(limitMs !== undefined, 500);
  if (limitMs === undefined || table.countdown(limitMs) > 120_000) return null;
  return <small role="timer">{timeText(table.countdown(limitMs), false)} left for this move</small>;
}

export function Status({ table }: { table: Table }): JSX.Element {
  const { game, rules, cells } = table;
  const [headline, detail] = game.ending ? endingText(game, rules) : turnText(table);
  const cause = table.tooLate ? "A first move was not made in time. It counts for nobody." : detail;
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
        <strong>{headline}</strong> <span>{cause}</span>
      </div>
      <Deadline table={table} />
      {choices.length > 0 && (
        <div class="buttons">
          {choices.map((choice) => (
            <button key={choice} class="primary" onClick={() => sendMove(table, choice)}>
              {choice === Choice.SWAP ? `Take ${colourName(rules, Side.A)}` : "Add two pieces"}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
