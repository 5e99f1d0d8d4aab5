// A position in which to find the right move: a puzzle, or a mistake that is tried again.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { Board } from "../board/board";
import { boardOf } from "../catalog";
import { analysisPath } from "../model/analyses";
import { preferences } from "../model/preferences";
import { tryMove } from "../model/study";
import { LinkButton, Title, Trouble } from "../parts/basics";
import type { Analysis_Attempt as Attempt, Cell, Ruleset } from "../protocol";
import { RulesButton } from "../rules/button";
import { lineText, moveName } from "../words";
import { attemptText } from "../words/coach";
import { useRuling } from "./hooks";

interface Props {
  title: string;
  heading: string;
  task: ComponentChildren;
  rules: Ruleset;
  start: Cell[];
  /** The moves must win, and are answered. Otherwise one move must be no mistake. */
  toWin?: boolean;
  /** Some right first moves, and the name of the button that shows them. */
  solutions: Cell[];
  reveal: string;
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
  isRevealed?: boolean;
}

/** Its state is that of one position, so each needs a key of its own. */
export function Exercise(props: Props): JSX.Element {
  const { start, toWin = false, solutions } = props;
  const rules = boardOf(props.rules);
  const [{ played, sent, last, error, isRevealed }, setState] = useState<State>({ played: [] });
  const moves = [...start, ...played];
  const ruling = useRuling(rules, moves).value;
  const isSolved = last?.attempt.solved === true;
  const slip = last && !last.attempt.right ? [last.cell, ...last.attempt.punishment] : [];

  const judge = async (cell: Cell) => {
    setState({ played, sent: cell });
    const attempt = await tryMove(rules, moves, cell, toWin);
    const kept = attempt.right ? [cell, ...(attempt.reply ? [attempt.reply] : [])] : [];
    setState({ played: [...played, ...kept], last: { cell, attempt } });
    if (attempt.solved) props.onSolved?.();
  };
  const play = (cell: Cell) =>
    void judge(cell).catch((error: Error) => setState({ played, error }));

  return (
    <div class="game lesson">
      <Board
        rules={rules}
        moves={sent ? [...moves, sent] : moves}
        numbered={preferences.value.numbers}
        line={ruling?.line}
        forbidden={sent ? [] : ruling?.forbidden}
        advice={isRevealed ? solutions : []}
        foreseen={slip.length > 1 ? slip : []}
        onPlay={sent || isSolved ? undefined : play}
      />
      <div class="panel">
        <Title text={props.title} />
        <div class={isSolved ? "status over" : "status"} role="status">
          <strong>{props.heading}</strong>
          <span>{props.task}</span>
          {sent && <p class="waiting">Checking {moveName(sent, rules)}…</p>}
          {last && (
            <p class={last.attempt.right ? "advice" : "advice slip"}>
              {attemptText(last.attempt, toWin, rules)}{" "}
              {slip.length > 1 && `The line: ${lineText(slip, moves.length, rules)}.`}
            </p>
          )}
          {isRevealed && (
            <p class="advice">
              Play {solutions.map((cell) => moveName(cell, rules)).join(" or ")}.
            </p>
          )}
        </div>
        <Trouble error={error} />
        <div class="buttons">
          {props.buttons(isSolved)}
          {!isSolved && solutions.length > 0 && (
            <button disabled={!!sent} onClick={() => setState({ played: [], isRevealed: true })}>
              {props.reveal}
            </button>
          )}
          {(played.length > 0 || slip.length > 1) && (
            <button disabled={!!sent} onClick={() => setState({ played: [] })}>
              Start over
            </button>
          )}
          <LinkButton to={analysisPath(rules, moves, start.length)} label="Analyse" />
          <RulesButton rules={rules} />
        </div>
        {props.children}
      </div>
    </div>
  );
}
