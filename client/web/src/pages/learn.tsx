import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Board } from "../board/board";
import { rulesNamed } from "../catalog";
import { pathTo } from "../model/place";
import { Stored } from "../model/stored";
import { analyse } from "../model/study";
import { LinkButton, Title, Trouble } from "../parts/basics";
import { useLoaded } from "../parts/hooks";
import type { Cell } from "../protocol";
import { RulesButton } from "../rules/button";
import { drillComment, drillTask, drillTitle } from "../words/coach";

const progress = new Stored("drills", { index: 0, unaided: 0 });

interface Step {
  moves: Cell[];
  hint?: boolean;
}

function Drill({ index }: { index: number }): JSX.Element {
  const [step, setStep] = useState<Step>({ moves: [] });
  const [helped, setHelped] = useState(false);
  const { value, error } = useLoaded(async () => {
    const lesson = await analyse({ case: "drill", value: { index, ...step } }, "lesson");
    if (step.hint || lesson.slip) setHelped(true);
    return { lesson, step, right: lesson.slip ? step.moves.slice(0, -1) : step.moves };
  }, [step]);
  const { lesson, right = [] } = value ?? {};
  const rules = rulesNamed("tictactoe");
  const comment = lesson && drillComment(lesson, rules);
  const isOpen = value?.step === step && !lesson?.solved;
  const isLast = index + 1 === lesson?.drills;
  const unaided = progress.value.unaided + (lesson?.solved && !helped ? 1 : 0);
  return (
    <div class="game lesson">
      <Board
        rules={rules}
        moves={lesson?.moves ?? []}
        line={lesson?.line}
        onPlay={isOpen ? (cell) => setStep({ moves: [...right, cell] }) : undefined}
      />
      <div class="panel">
        <Title text="Never lose at tic-tac-toe" />
        <Trouble error={error} />
        {error && <button onClick={() => setStep({ ...step })}>Try again</button>}
        <div class="status" role="status">
          <strong>{lesson && drillTitle(lesson, index)}</strong>
          <span>{lesson && drillTask(lesson, rules)}</span>
          {comment && <p class={lesson.slip ? "advice slip" : "advice"}>{comment}</p>}
          {lesson?.solved && isLast && (
            <p>
              You solved {unaided} of {lesson.drills} drills without a slip or a hint.
            </p>
          )}
        </div>
        {lesson && (
          <div class="buttons">
            {!lesson.solved && (
              <button onClick={() => setStep({ moves: right, hint: true })}>Hint</button>
            )}
            {!isLast && (
              <button
                class={lesson.solved ? "primary" : undefined}
                onClick={() => progress.set({ index: index + 1, unaided })}
              >
                {lesson.solved ? "Next drill" : "Skip"}
              </button>
            )}
            {isLast && lesson.solved && (
              <LinkButton to={pathTo()} label="Play the computer" primary />
            )}
            {index > 0 && (
              <button onClick={() => progress.set({ index: 0, unaided: 0 })}>Start over</button>
            )}
            <RulesButton rules={rules} />
          </div>
        )}
      </div>
    </div>
  );
}

export function LearnPage(): JSX.Element {
  return <Drill key={progress.value.index} index={progress.value.index} />;
}
