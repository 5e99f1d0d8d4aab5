// A position in which to find the right move: a puzzle, or a mistake that is tried again.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Board } from "../board/board";
import { boardOf } from "../catalog";
import { analysisPath } from "../model/analyses";
import { preferences } from "../model/preferences";
import { type Goal, tryMove } from "../model/study";
import { LinkButton, Title, Trouble } from "../parts/basics";
import type { Analysis_Attempt as Attempt, Cell, Ruleset } from "../protocol";
import { moveName } from "../words";
import { attemptText, choiceOf } from "../words/coach";
import { t } from "../words/language";
import { useRuling } from "./hooks";
import { Lesson } from "./layout";
import { Line, useStepped } from "./line";

interface Props {
  title: string;
  heading: string;
  task: ComponentChildren;
  rules: Ruleset;
  start: Cell[];
  /** Moves that must win are answered. Otherwise one move is enough. */
  goal?: Goal;
  /** Some right first moves, and the name of the button that shows them. */
  solutions: Cell[];
  reveal: string;
  /** The whole win, which is offered once its first move has been shown. */
  win?: Cell[];
  /** The moves that had been made when the page was left, and what keeps them for next time. */
  resumed?: Cell[];
  onPlayed?: (played: Cell[]) => void;
  onSolved?: () => void;
  buttons: (isSolved: boolean) => ComponentChildren;
  children?: ComponentChildren;
}

interface State {
  /** The moves that were right so far, with their answers. */
  played: Cell[];
  sent?: Cell;
  last?: { cell: Cell; attempt: Attempt };
  error?: Error;
  revealed?: "move" | "win";
}

/** Its state is that of one position, so each needs a key of its own. */
export function Exercise(props: Props): JSX.Element {
  const { start, goal, solutions, win = [], resumed = [] } = props;
  const rules = boardOf(props.rules);
  const [{ played, sent, last, error, revealed }, setState] = useState<State>({ played: [] });
  const isRevealed = revealed === "move";
  const isShown = useRef(true);
  const moves = [...start, ...played];
  const ruling = useRuling(rules, moves).value;
  const isSolved = last?.attempt.solved === true;
  const slip = last?.attempt.punishment.length ? [last.cell, ...last.attempt.punishment] : [];
  const line = useStepped(last ?? revealed, revealed === "win" ? win : slip);

  const settle = (state: State) => {
    setState(state);
    props.onPlayed?.(state.played);
  };
  /** `answered` is the reply that the move has had before. Resolves to whether it solves. */
  const judge = async (before: Cell[], cell: Cell, answered?: Cell) => {
    setState({ played: before, sent: cell });
    const attempt = await tryMove(rules, [...start, ...before], cell, goal);
    if (attempt.reply && answered) Object.assign(attempt.reply, answered);
    const kept = attempt.right ? [cell, ...(attempt.reply ? [attempt.reply] : [])] : [];
    if (isShown.current) settle({ played: [...before, ...kept], last: { cell, attempt } });
    return attempt.solved;
  };
  const play = (cell: Cell) =>
    void judge(played, cell).then(
      (solves) => solves && props.onSolved?.(),
      (error: Error) => setState({ played, error }),
    );
  // A link can say anything, so its last move is judged again. That also brings the verdict back.
  useLayoutEffect(() => {
    const last = 2 * Math.floor((resumed.length - 1) / 2);
    const cell = resumed[last];
    if (cell) {
      judge(resumed.slice(0, last), cell, resumed[last + 1]).catch((error: Error) =>
        setState({ played: [], error }),
      );
    }
    return () => (isShown.current = false);
  }, []);

  const board = (
    <Board
      rules={rules}
      moves={sent ? [...moves, sent] : moves}
      numbered={preferences.value.numbers && line.shown.length === 0}
      line={ruling?.line}
      forbidden={sent ? [] : ruling?.forbidden}
      advice={isRevealed ? solutions : []}
      foreseen={line.shown}
      onPlay={sent || isSolved ? undefined : play}
    />
  );
  const offersWin = isRevealed && win.length > 1;
  const controls = (
    <div class="buttons">
      {props.buttons(isSolved)}
      {!isSolved && solutions.length > 0 && revealed !== "win" && (
        <button
          disabled={!!sent}
          onClick={() => settle({ played: [], revealed: offersWin ? "win" : "move" })}
        >
          {offersWin ? t("Show the whole win") : props.reveal}
        </button>
      )}
      {(played.length > 0 || line.cells.length > 0) && (
        <button disabled={!!sent} onClick={() => settle({ played: [] })}>
          {t("Start over")}
        </button>
      )}
      <LinkButton to={analysisPath(rules, moves, start.length)} label={t("Analyse")} />
    </div>
  );
  return (
    <Lesson rules={rules} board={board} heading={<Title text={props.title} />} controls={controls}>
      <div class={isSolved ? "status over" : "status"} role="status">
        <strong>{props.heading}</strong>
        <span>{props.task}</span>
        {sent && <p class="waiting">{t("Checking {move}…", { move: moveName(sent, rules) })}</p>}
        {last && (
          <p class={last.attempt.right ? "advice" : "advice slip"}>
            {attemptText(last.attempt, goal === "win", rules)}
          </p>
        )}
        {isRevealed && (
          <p class="advice">{t("Play {move}.", { move: choiceOf(solutions, rules) })}</p>
        )}
      </div>
      <Line
        rules={rules}
        played={moves.length}
        line={line}
        toTheEnd={last?.attempt.toTheEnd ?? true}
      />
      <Trouble error={error} />
      {props.children}
    </Lesson>
  );
}
