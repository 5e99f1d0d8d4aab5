import type { JSX } from "preact";

import { sideOfPly } from "../model/game";
import type { Table } from "../model/table";
import type { Analysis_Review as Review } from "../protocol";
import { Exercise } from "../study/exercise";
import { colourName, moveName } from "../words";
import { t } from "../words/language";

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
  const [played = {}, finding] = [cells[ply - 1], review.verdicts[ply - 1]];
  const move = moveName(played, rules);
  return (
    <Exercise
      title={t("Try move {ply} again", { ply })}
      heading={t("Find a better move for {colour}", { colour })}
      task={t("In the game, {colour} played {move}.", { colour, move })}
      rules={rules}
      start={cells.slice(0, ply - 1)}
      goal={finding && { played, finding }}
      solutions={finding?.better ?? []}
      reveal={t("Give up")}
      buttons={(isSolved) => (
        <>
          {next && (
            <button class={isSolved ? "primary" : undefined} onClick={() => onRetry(next)}>
              {t("Try the next mistake")}
            </button>
          )}
          <button class={isSolved && !next ? "primary" : undefined} onClick={onLeave}>
            {t("Back to the review")}
          </button>
        </>
      )}
    />
  );
}
