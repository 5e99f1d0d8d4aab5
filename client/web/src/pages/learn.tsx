import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { Board } from "../board/board";
import { rulesNamed } from "../catalog";
import { movesOrNone, movesText } from "../model/links";
import { go, pathTo } from "../model/place";
import { Stored } from "../model/stored";
import { analyse } from "../model/study";
import { Dialog, LinkButton, Title, Trouble } from "../parts/basics";
import { useLoaded } from "../parts/hooks";
import { useParameter } from "../parts/parameter";
import type { Cell } from "../protocol";
import { Lesson } from "../study/layout";
import { drillComment, drillTask, drillTitle } from "../words/coach";
import { t } from "../words/language";

/** `index` is the drill that the player has come to. It stays at the last once that is solved. */
const start = { index: 0, unaided: 0, isFinished: false };
const progress = new Stored("drills", start);

interface Step {
  moves: Cell[];
  hint?: boolean;
}

function show(index: number): void {
  go(`${pathTo("learn")}?drill=${index + 1}`, "replace");
}

/** Notes that a drill is solved or skipped. One that is played again counts for nothing. */
function pass(index: number, isLast: boolean, isUnaided: boolean): void {
  const { index: reached, unaided, isFinished } = progress.value;
  if (index < reached || isFinished) return;
  progress.set({
    index: isLast ? index : index + 1,
    unaided: unaided + +isUnaided,
    isFinished: isLast,
  });
}

function StartOver({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title={t("Start over")} onClose={onClose} light>
      <p>{t("This forgets which drills you have solved, and goes back to the first.")}</p>
      <div class="buttons">
        <button onClick={() => (progress.set(start), show(0))}>{t("Yes, start over")}</button>
      </div>
    </Dialog>
  );
}

function Drill({ index }: { index: number }): JSX.Element {
  const rules = rulesNamed("tictactoe");
  const [linked, setLinked] = useParameter("moves", "");
  const [step, setStep] = useState<Step>({ moves: movesOrNone(linked, rules) });
  const take = (next: Step) => {
    setStep(next);
    setLinked(movesText(next.moves, rules));
  };
  const [helped, setHelped] = useState(false);
  const [isAsked, setAsked] = useState(false);
  const { value, error } = useLoaded(async () => {
    const lesson = await analyse({ case: "drill", value: { index, ...step } }, "lesson");
    if (step.hint || lesson.slip) setHelped(true);
    return { lesson, step, right: lesson.slip ? step.moves.slice(0, -1) : step.moves };
  }, [step]);
  const { lesson, right = [] } = value ?? {};
  const comment = lesson && drillComment(lesson, rules);
  const isOpen = value?.step === step && !lesson?.solved;
  const isLast = index + 1 === lesson?.drills;
  useLayoutEffect(() => void (lesson?.solved && pass(index, isLast, !helped)), [lesson?.solved]);
  const hinted = lesson?.comment.case === "hint" ? lesson.comment.value.cell : undefined;
  const board = (
    <Board
      rules={rules}
      moves={lesson?.moves ?? []}
      line={lesson?.line}
      advice={hinted && [hinted]}
      onPlay={isOpen ? (cell) => take({ moves: [...right, cell] }) : undefined}
    />
  );
  const controls = lesson && (
    <div class="buttons">
      {!lesson.solved && (
        <button onClick={() => take({ moves: right, hint: true })}>{t("Hint")}</button>
      )}
      {!isLast && (
        <button
          class={lesson.solved ? "primary" : undefined}
          onClick={() => (pass(index, isLast, false), show(index + 1))}
        >
          {lesson.solved ? t("Next drill") : t("Skip")}
        </button>
      )}
      {isLast && lesson.solved && (
        <LinkButton to={pathTo()} label={t("Play the computer")} primary />
      )}
      {index > 0 && <button onClick={() => setAsked(true)}>{t("Start over")}</button>}
    </div>
  );
  return (
    <Lesson
      rules={rules}
      board={board}
      heading={<Title text={t("Never lose at tic-tac-toe")} />}
      controls={controls}
    >
      <Trouble error={error} />
      {error && (
        <div class="buttons">
          <button onClick={() => setStep({ ...step })}>{t("Ask again")}</button>
          <LinkButton to={pathTo("learn")} label={t("Start over")} />
        </div>
      )}
      <div class="status" role="status">
        <strong>{lesson && drillTitle(lesson, index)}</strong>
        <span>{lesson && drillTask(lesson, rules)}</span>
        {comment && <p class={lesson.slip ? "advice slip" : "advice"}>{comment}</p>}
        {lesson?.solved && isLast && (
          <p>
            {t("Drills solved without a slip or a hint: {unaided} of {drills}.", {
              unaided: progress.value.unaided,
              drills: lesson.drills,
            })}
          </p>
        )}
      </div>
      {isAsked && <StartOver onClose={() => setAsked(false)} />}
    </Lesson>
  );
}

/** A link that names no drill leads to the one that the player has come to. */
export function LearnPage(): JSX.Element | null {
  const [drill] = useParameter("drill", "");
  const isNamed = /^[1-9]\d?$/.test(drill);
  useLayoutEffect(() => void (isNamed || show(progress.value.index)), [isNamed]);
  return isNamed ? <Drill key={drill} index={Number(drill) - 1} /> : null;
}
