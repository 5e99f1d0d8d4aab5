// Hints and reviews, which come from the house.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import type { Table } from "../model/table";
import { Chart } from "../parts/chart";
import {
  type Analysis,
  type Analysis_Review as Review,
  type Analysis_Review_Verdict as Verdict,
  Outlook_Value as Value,
  Side,
} from "../protocol";
import { colourName, moveName, sideOfPly } from "../words";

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

const provedScores: Partial<Record<Value, number>> = {
  [Value.WIN]: 1,
  [Value.DRAW]: 0.5,
  [Value.LOSS]: 0,
};

export function ReviewNotes({
  table: { rules, cells },
  review,
  ply,
  onShow,
}: {
  table: Table;
  review: Review;
  ply: number;
  onShow: (ply: number) => void;
}): JSX.Element {
  const { verdicts, summary } = review;
  const heights = verdicts.map(({ after }, index) => {
    const score = (after && provedScores[after.value]) ?? after?.score ?? 0.5;
    return sideOfPly(index) === Side.A ? score : 1 - score;
  });
  const mistakes = verdicts.flatMap(({ mistake }, index) => (mistake ? index + 1 : []));
  const [verdict, cell] = [verdicts[ply - 1], cells[ply - 1]];
  const first = colourName(rules, Side.A);
  return (
    <section class="review" aria-label="Review">
      <p>{summary}</p>
      <Chart
        label={`How the game stood for ${first}, move by move`}
        heights={[heights[0] ?? 0.5, ...heights]}
        marked={mistakes}
        current={ply}
        onPick={onShow}
      />
      <small>Higher is better for {first}. A dot is a mistake.</small>
      <p class={verdict?.mistake ? "advice slip" : "advice"} role="status">
        {verdict && cell ? (
          <>
            Move {ply}, {moveName(cell, rules)}, {verdict.text}{" "}
            <span class="tag">{verdict.proven ? "proved" : "not proved"}</span>
          </>
        ) : (
          "The start."
        )}
      </p>
      {mistakes.length > 0 && (
        <button onClick={() => onShow(mistakes.find((each) => each > ply) ?? mistakes[0] ?? 0)}>
          Next mistake
        </button>
      )}
    </section>
  );
}
