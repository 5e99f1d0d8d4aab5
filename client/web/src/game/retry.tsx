import type { JSX } from "preact";

import { sideOfPly } from "../model/game";
import type { Table } from "../model/table";
import type { Analysis_Review as Review } from "../protocol";
import { Exercise } from "../study/exercise";
import { colourName, moveName } from "../words";

/** The numbers of the moves that are mistakes. */
export function mistakesIn({ verdicts }: Review): number[] {
  return verdicts.flatMap(({ mistake }, index) => (mistake ? index + 1 : []));
}

/** A player's own, and for anyone else all of them. */
export function mistakesToTry({ game: { yourSide } }: Table, review: Review): number[] {
  return mistakesIn(review).filter((ply) => !yourSide || sideOfPly(ply - 1) === yourSide);
}

export interface Reviewed {
  table: Table;
  review: Review;
  /** The number of the move in question. */
  ply: number;
  onRetry: (ply: number) => void;
}

type Props = Reviewed & { onLeave: () => void };

/** The position before a mistake, until a right move is found. */
export function Retry({ table, review, ply, onRetry, onLeave }: Props): JSX.Element {
  const { rules, cells } = table;
  const next = mistakesToTry(table, review).find((each) => each > ply);
  const colour = colourName(rules, sideOfPly(ply - 1));
  return (
    <Exercise
      title={`Try move ${ply} again`}
      heading={`Find a better move for ${colour}`}
      task={`In the game, ${colour} played ${moveName(cells[ply - 1] ?? {}, rules)}.`}
      rules={rules}
      start={cells.slice(0, ply - 1)}
      solutions={review.verdicts[ply - 1]?.better ?? []}
      reveal="Give up"
      buttons={(isSolved) => (
        <>
          {next && (
            <button class={isSolved ? "primary" : undefined} onClick={() => onRetry(next)}>
              Try the next mistake
            </button>
          )}
          <button class={isSolved && !next ? "primary" : undefined} onClick={onLeave}>
            Back to the review
          </button>
        </>
      )}
    />
  );
}
