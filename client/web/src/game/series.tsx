import type { JSX } from "preact";

import type { Table } from "../model/table";
import { Side } from "../protocol";
import { nameAt } from "../words";

export function SeriesScore({ table }: { table: Table }): JSX.Element | null {
  const { game, score } = table;
  const { a, b, draws, goesOn } = score;
  const bestOf = game.settings?.bestOf ?? 0;
  if (!bestOf && a + b + draws < (game.ending ? 2 : 1)) return null;
  const leader = a > b ? Side.A : Side.B;
  const tally = `${Math.max(a, b)}–${Math.min(a, b)}`;
  if (bestOf && !goesOn) {
    const who = game.yourSide === leader ? "You win" : `${nameAt(game, leader)} wins`;
    return (
      <p class="series">
        {a === b ? `The series is drawn, ${tally}.` : `${who} the series ${tally}.`}
      </p>
    );
  }
  return (
    <p class="series">
      {bestOf ? `Best of ${bestOf}` : "Series"}: {nameAt(game, Side.A)} {a}, {nameAt(game, Side.B)}{" "}
      {b}
      {draws > 0 && `, drawn ${draws}`}
    </p>
  );
}
