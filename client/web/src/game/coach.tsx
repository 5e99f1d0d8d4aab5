// Hints and reviews, which come from the house.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { sideOfPly } from "../model/game";
import { query } from "../model/place";
import { fetchReview, keptReview } from "../model/reviews";
import { analyse } from "../model/study";
import type { Table } from "../model/table";
import { worthOf } from "../outlook";
import { Chart } from "../parts/chart";
import {
  type Analysis_Hint as Hint,
  type Analysis_Review as Review,
  type Analysis_Review_Verdict as Verdict,
  Side,
  Sureness,
} from "../protocol";
import { Line, type Stepped } from "../study/line";
import { colourName } from "../words";
import { summaryText, surenessText, verdictText } from "../words/coach";
import { t } from "../words/language";
import { type Reviewed, mistakesIn, mistakesToTry } from "./retry";

export interface Coach {
  hint?: Hint;
  review?: Review;
  error?: Error;
  busy?: boolean;
  askHint: () => void;
  askReview: () => void;
}

/**
 * The link says whether the review is wanted, and `onWant` changes that. A review opens on its
 * first mistake, unless the link names a move by the time that it comes.
 */
export function useCoach(
  table: Table,
  isWanted: boolean,
  onWant: (is: boolean) => void,
  onShow: (ply: number) => void,
): Coach {
  const { id, ending } = table.game;
  const [state, setState] = useState<Partial<Coach>>(() => ({ review: keptReview(id) }));
  const ask = (work: () => Promise<Partial<Coach>>) => {
    setState({ busy: true });
    work().then(setState, (error: Error) => setState({ error }));
  };
  const fetch = () => ask(async () => ({ review: await fetchReview(id) }));
  const isDue = isWanted && ending !== undefined && !state.review;
  useEffect(() => void (isDue && fetch()), [isDue]);
  const open = () => onShow(state.review?.firstPly || Infinity);
  const kept = useRef(state.review).current;
  useLayoutEffect(() => {
    if (isWanted && state.review !== kept && !query().has("move")) open();
  }, [state.review]);
  const hint = async () => ({ hint: await analyse({ case: "hintGameId", value: id }, "hint") });
  return {
    ...state,
    review: isWanted ? state.review : undefined,
    askHint: () => state.busy || ask(hint),
    askReview: () => {
      if (isDue) return void (state.busy || fetch());
      onWant(true);
      open();
    },
  };
}

/** `??` for a proved mistake, `?` for a likely one, and `?!` for an unsure one. */
export function signOf(verdict: Verdict | undefined): string {
  if (!verdict?.mistake) return "";
  if (verdict.sureness === Sureness.UNSURE) return "?!";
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
  const colour = colourName(table.rules, Side.A);
  return (
    <>
      <Chart
        label={t("How the game stood for {colour}, move by move", { colour })}
        heights={all.map((point) => point?.height)}
        guessed={guessed}
        marked={mistakesIn(review)}
        current={ply}
        onPick={onShow}
      />
      <small>
        {t("Higher is better for {colour}. A dot is a mistake.", { colour })}{" "}
        {points.some(({ isGuess }) => isGuess) &&
          t("Solid is proved, dashed is estimated, and a gap is unknown.")}
      </small>
    </>
  );
}

export function ReviewNotes(props: Props & { line: Stepped }): JSX.Element {
  const { table, review, ply, line, onShow, onRetry } = props;
  const { rules, cells } = table;
  const mistakes = mistakesIn(review);
  const [firstToTry] = mistakesToTry(table, review);
  const [verdict, cell] = [review.verdicts[ply - 1], cells[ply - 1]];
  const isLost = worthOf(verdict?.after).kind === "loss";
  return (
    <section class="review" aria-label={t("a tab|Review")}>
      {mistakes.length > 0 && (
        <div class="buttons">
          <button
            data-stepper
            onClick={() => onShow(mistakes.find((each) => each > ply) ?? mistakes[0] ?? 0)}
          >
            {t("Next mistake")}
          </button>
          {verdict?.mistake ? (
            <button onClick={() => onRetry(ply)}>{t("Try again")}</button>
          ) : (
            firstToTry && (
              <button onClick={() => onRetry(firstToTry)}>
                {table.isOurs ? t("Try your mistakes again") : t("Try the mistakes again")}
              </button>
            )
          )}
        </div>
      )}
      <p class={verdict?.mistake ? "advice slip" : isLost ? "advice lost" : "advice"} role="status">
        {verdict && cell ? (
          <>
            {verdictText(verdict, ply, cell, rules)}{" "}
            <span class="tag">{surenessText(verdict)}</span>
          </>
        ) : (
          t("The start.")
        )}
      </p>
      <Line rules={rules} played={ply} line={line} toTheEnd={verdict?.toTheEnd === true} />
      <p class="summary">{summaryText(review, table.game)}</p>
      <Course {...props} />
    </section>
  );
}
