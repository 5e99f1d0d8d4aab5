// Questions to the house about any position.
import type { MessageInitShape } from "@bufbuild/protobuf";

import { nameOf } from "../catalog";
import { type Asked, outOfDate, wordedFor } from "../net/link";
import {
  type Analysis,
  type Analysis_Board as Ruling,
  type Analysis_Review_Verdict as Verdict,
  type Cell,
  type Ruleset,
  StudySchema,
} from "../protocol";
import { cellName } from "../words";
import { link } from "./connection";
import { asSent } from "./game";

export type Question = NonNullable<MessageInitShape<typeof StudySchema>["body"]>;
export type Answer<Case> = Extract<Analysis["body"], { case: Case }>["value"];

/** Any question to the house, and the kind of answer that it has. */
export async function analyse<Case extends Analysis["body"]["case"]>(
  body: Asked<"analyse">["body"],
  answer: Case,
): Promise<Answer<Case>> {
  return answerIn(await link.ask("analyse", { body }, "analysis"), answer);
}

export function answerIn<Case extends Analysis["body"]["case"]>(
  { body }: Analysis,
  kind: Case,
): Answer<Case> {
  if (body.case === kind) return body.value as Answer<Case>;
  throw outOfDate;
}

export function study<Case extends Analysis["body"]["case"]>(
  body: Question,
  answer: Case,
): Promise<Answer<Case>> {
  return analyse({ case: "study", value: { body } }, answer);
}

export function positionOf(rules: Ruleset, moves: Cell[]): { ruleset: Ruleset; moves: Cell[] } {
  return { ruleset: rules, moves: moves.map((cell) => asSent(cell, rules)) };
}

export function keyOf(rules: Ruleset, moves: Cell[]): string {
  return [nameOf(rules), ...moves.map((cell) => cellName(cell, rules))].join(" ");
}

/** The latest answers of one kind, by `keyOf`, so that a step back asks nothing. */
export class Answers<Value> extends Map<string, Value> {
  override set(key: string, value: Value): this {
    const mostKept = 1000;
    const [oldest] = this.keys();
    if (oldest && this.size >= mostKept) this.delete(oldest);
    return super.set(key, value);
  }
}

export const rulings = new Answers<Ruling>();

/** What the rules say of a position. An illegal one is refused with the cause. */
export async function ruleOn(rules: Ruleset, moves: Cell[]): Promise<void> {
  const key = keyOf(rules, moves);
  if (rulings.has(key)) return;
  const asked = study({ case: "board", value: positionOf(rules, moves) }, "board");
  rulings.set(key, await asked.catch(wordedFor(rules)));
}

/** To win, or to do better than a move that a review has judged. */
export type Goal = "win" | { played: Cell; finding: Verdict };

/** What a move is worth. An illegal one, such as a foul, is refused with the cause. */
export function tryMove(
  rules: Ruleset,
  moves: Cell[],
  cell: Cell,
  goal?: Goal,
): Promise<Answer<"attempt">> {
  const aim = goal === "win" ? { toWin: true } : goal;
  const value = { position: positionOf(rules, moves), cell: asSent(cell, rules), ...aim };
  return study({ case: "attempt", value }, "attempt").catch(wordedFor(rules));
}
