// Hints and reviews, which come from the house.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { sideOfPly } from "../model/game";
import { analyse } from "../model/study";
import { worthOf } from "../outlook";
import { Chart } from "../parts/chart";
import {
  type Analysis_Hint as Hint,
  type Analysis_Review as Review,
  type Analysis_Review_Verdict as Verdict,
  Side,
} from "../protocol";
import { colourName, lineText } from "../words";
import { summaryText, verdictText } from "../words/coach";
import { type Reviewed, mistakesIn, mistakesToTry } from "./retry";

export interface Coach {
  hint?: Hint;
  review?: Review;
  error?: Error;
  busy?: boolean;
  askHint: () => void;
  askReview: () => void;
}

export function useCoach(gameId: string): Coach {
  const [state, setState] = useState<Partial<Coach>>({});
  const ask = (kind: "hint" | "review") => () => {
    if (state.busy) return;
    setState({ busy: true });
    analyse({ case: `${kind}GameId`, value: gameId }, kind).then(
      (answer) => setState({ [kind]: answer }),
      (error: Error) => setState({ error }),
    );
  };
  return { ...state, askHint: ask("hint"), askReview: ask("review") };
}

/** `??` for a proved mistake, and `?` for an estimated one. */
export function signOf(verdict: Verdict | undefined): string {
  if (!verdict?.mistake) return "";
  return verdict.proven ? "??" : "?";
}

type Props = Reviewed & { onShow: (ply: number) => void };

/** How the game stood for the first player: at the start, and after each move. */
function Course({ table, review, ply, onShow }: Props): JSX.Element {
  const points = review.verdicts.map(({ after }, index) => {
    const { score, kind } = worthOf(after);
    const isFirst = sideOfPly(index) === Side.A;
    return {
      height: isFirst || score === undefined ? score : 1 - score,
      isGuess: kind === "guess",
    };
  });
  // The start has no verdict. It stood as the first move left it only if that is proved to be sound.
  const { proven, mistake } = review.verdicts[0] ?? {};
  const all = [proven && !mistake ? points[0] : undefined, ...points];
  const guessed = all.flatMap((point, at) =>
    point?.isGuess && point.height !== undefined ? at : [],
  );
  const first = colourName(table.rules, Side.A);
  return (
    <>
      <Chart
        label={`How the game stood for ${first}, move by move`}
        heights={all.map((point) => point?.height)}
        guessed={guessed}
        marked={mistakesIn(review)}
        current={ply}
        onPick={onShow}
      />
      <small>
        Higher is better for {first}. A dot is a mistake.
        {points.some(({ isGuess }) => isGuess) &&
          " Solid is proved, dashed is estimated, and a gap is unknown."}
      </small>
    </>
  );
}

export function ReviewNotes(props: Props): JSX.Element {
  const { table, review, ply, onShow, onRetry } = props;
  const { rules, cells } = table;
  const mistakes = mistakesIn(review);
  const [firstToTry] = mistakesToTry(table, review);
  const [verdict, cell] = [review.verdicts[ply - 1], cells[ply - 1]];
  return (
    <section class="review" aria-label="Review">
      <p>{summaryText(review, table.game)}</p>
      <Course {...props} />
      {mistakes.length > 0 && (
        <div class="buttons">
          <button onClick={() => onShow(mistakes.find((each) => each > ply) ?? mistakes[0] ?? 0)}>
            Next mistake
          </button>
          {verdict?.mistake ? (
            <button onClick={() => onRetry(ply)}>Try again</button>
          ) : (
            firstToTry && (
              <button onClick={() => onRetry(firstToTry)}>
                Try {table.isOurs ? "your" : "the"} mistakes again
              </button>
            )
          )}
        </div>
      )}
      <p class={verdict?.mistake ? "advice slip" : "advice"} role="status">
        {verdict && cell ? (
          <>
            {verdictText(verdict, ply, cell, rules)}{" "}
            <span class="tag">{verdict.proven ? "proved" : "not proved"}</span>
            {verdict.punishment.length > 0 && (
              <span class="punishment">
                {" "}
                It is punished by {lineText(verdict.punishment, ply, rules)}.
              </span>
            )}
          </>
        ) : (
          "The start."
        )}
      </p>
    </section>
  );
}
