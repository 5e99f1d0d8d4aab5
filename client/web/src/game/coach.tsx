// Hints and reviews, which come from the house.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import type { Table } from "../model/table";
import { worthOf } from "../outlook";
import { Chart } from "../parts/chart";
import {
  type Analysis,
  type Analysis_Review as Review,
  type Analysis_Review_Verdict as Verdict,
  Side,
} from "../protocol";
import type { Rules } from "../shapes";
import { colourName, lineText, moveName, sideOfPly } from "../words";
import { mistakesIn, mistakesToTry } from "./retry";

export interface Consultation {
  answer?: Analysis["body"];
  error?: Error;
  busy?: boolean;
}

export function useCoach(
  gameId: string,
): [Consultation, (kind: "hintGameId" | "reviewGameId") => void] {
  const [state, setState] = useState<Consultation>({});
  const ask = (kind: "hintGameId" | "reviewGameId") => {
    if (state.busy) return;
    setState({ busy: true });
    link.ask({ case: "analyse", value: { body: { case: kind, value: gameId } } }, "analysis").then(
      ({ body }) => setState({ answer: body }),
      (error: Error) => setState({ error }),
    );
  };
  return [state, ask];
}

/** `??` for a proved mistake, and `?` for an estimated one. */
export function signOf(verdict: Verdict | undefined): string {
  if (!verdict?.mistake) return "";
  return verdict.proven ? "??" : "?";
}

/** How the game stood for the first player: at the start, and after each move. */
function Course({
  rules,
  review,
  ply,
  onShow,
}: Omit<Props, "table" | "onRetry"> & { rules: Rules }) {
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
  const first = colourName(rules, Side.A);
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

interface Props {
  table: Table;
  review: Review;
  ply: number;
  onShow: (ply: number) => void;
  onRetry: (ply: number) => void;
}

export function ReviewNotes({ table, review, ply, onShow, onRetry }: Props): JSX.Element {
  const { rules, cells } = table;
  const mistakes = mistakesIn(review);
  const [firstToTry] = mistakesToTry(table, review);
  const [verdict, cell] = [review.verdicts[ply - 1], cells[ply - 1]];
  return (
    <section class="review" aria-label="Review">
      <p>{review.summary}</p>
      <Course {...{ rules, review, ply, onShow }} />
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
            Move {ply}, {moveName(cell, rules)}, {verdict.text}{" "}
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
