// Questions to the house about any position. It keeps nothing between them.
import type { MessageInitShape } from "@bufbuild/protobuf";

import { nameOf } from "../catalog";
import { Refusal } from "../net/link";
import {
  type Analysis,
  type Analysis_Board as Ruling,
  ErrorCode,
  type StudySchema,
} from "../protocol";
import { type Point, type Rules, asSent } from "../shapes";
import { cellName, inColours } from "../words";
import { link } from "./connection";

type Question = NonNullable<MessageInitShape<typeof StudySchema>["body"]>;
type Answer<Case> = Extract<Analysis["body"], { case: Case }>["value"];

export async function study<Case extends Analysis["body"]["case"]>(
  question: Question,
  answer: Case,
): Promise<Answer<Case>> {
  const { body } = await link.ask(
    { case: "analyse", value: { body: { case: "study", value: { body: question } } } },
    "analysis",
  );
  if (body.case === answer) return body.value as Answer<Case>;
  throw new Error("the computer on this server is too old for that");
}

export function isRefusal(error: unknown, code: ErrorCode): boolean {
  return error instanceof Refusal && error.code === code;
}

/** For a `catch`: passes a refusal on, with the sides named as the page names them. */
function recolour(rules: Rules): (error: Error) => never {
  return (error) => {
    error.message = inColours(error.message, rules);
    throw error;
  };
}

export function positionOf(rules: Rules, moves: Point[]): { ruleset: Rules; moves: Point[] } {
  return { ruleset: rules, moves: moves.map((cell) => asSent(cell, rules)) };
}

export function keyOf(rules: Rules, moves: Point[]): string {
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
export async function ruleOn(rules: Rules, moves: Point[]): Promise<void> {
  const key = keyOf(rules, moves);
  if (rulings.has(key)) return;
  const asked = study({ case: "board", value: positionOf(rules, moves) }, "board");
  rulings.set(key, await asked.catch(recolour(rules)));
}

/** What a move is worth. An illegal one, such as a foul, is refused with the cause. */
export function tryMove(
  rules: Rules,
  moves: Point[],
  cell: Point,
  toWin = false,
): Promise<Answer<"attempt">> {
  const value = { position: positionOf(rules, moves), cell: asSent(cell, rules), toWin };
  return study({ case: "attempt", value }, "attempt").catch(recolour(rules));
}
