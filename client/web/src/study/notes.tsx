// What is written of a game and of its positions: names, comments, marks and labels.
import type { JSX } from "preact";

import { type Note, noteText } from "../board/marks";
import { plain, sameCell } from "../model/game";
import type { Mark } from "../model/tree";
import { Field, Select, TextField } from "../parts/fields";
import {
  type Caption,
  type Cell,
  Notes_Mark_Shape as Shape,
  Result,
  type Ruleset,
  Side,
} from "../protocol";
import { colourName, isolated } from "../words";
import { t } from "../words/language";

/** What a tap on the board puts there in place of a move. */
export type Pen = Omit<Mark, "cell">;

const shapes = {
  [Shape.CIRCLE]: "circle",
  [Shape.SQUARE]: "square",
  [Shape.TRIANGLE]: "triangle",
  [Shape.CROSS]: "cross",
} as const;

export function drawn({ cell = {}, shape, label }: Mark): Note {
  return shape === Shape.UNSPECIFIED ? { cell, label } : { cell, shape: shapes[shape] };
}

/** The same mark again clears the cell. A pen without a text gives the next free letter. */
export function marked(marks: Mark[], cell: Cell, { shape, label }: Pen): Mark[] {
  const others = marks.filter((each) => !sameCell(each.cell, cell));
  const isSame = (each: Mark) => each.shape === shape && (!label || each.label === label);
  if (marks.some((each) => sameCell(each.cell, cell) && isSame(each))) return others;
  const isFree = (letter: string) => others.every((each) => each.label !== letter);
  const letter = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find(isFree) ?? "?";
  return [...others, { cell: plain(cell), shape, label: shape ? "" : label || letter }];
}

export function resultName(result: Result, rules: Ruleset): string {
  if (result === Result.DRAW) return t("a result|Draw");
  if (result !== Result.A && result !== Result.B) return "";
  return t("{colour} won", { colour: colourName(rules, result === Result.A ? Side.A : Side.B) });
}

export function CaptionText({ caption, rules }: { caption: Caption; rules: Ruleset }): JSX.Element {
  const { a, b, date, event, result, resultText } = caption;
  const details = [resultName(result, rules) || resultText, event, date].filter(Boolean);
  return (
    <span class="caption">
      {(a || b) && <b>{[a, b].map((name) => isolated(name || "?")).join(" – ")}</b>}
      <small>{details.map(isolated).join(" · ")}</small>
    </span>
  );
}

interface Props {
  rules: Ruleset;
  caption?: Caption;
  comment: string;
  pen?: Pen;
  onComment: (comment: string) => void;
  onPen: (pen: Pen | undefined) => void;
}

export function Remarks({ rules, caption, comment, pen, onComment, onPen }: Props): JSX.Element {
  const options = [
    ["", t("what a tap puts on the board|move")],
    ...Object.entries(shapes).map(([key, shape]) => [key, noteText({ cell: {}, shape })]),
    [`${Shape.UNSPECIFIED}`, t("a mark on a cell|label")],
  ];
  return (
    <section class="remarks" aria-label={t("Notes")}>
      {caption && <CaptionText caption={caption} rules={rules} />}
      <TextField
        label={t("Comment")}
        value={comment}
        onInput={(event) => onComment(event.currentTarget.value)}
      />
      <div class="fields">
        <Select
          label={t("Put on the board")}
          value={`${pen?.shape ?? ""}`}
          options={options}
          onSet={(key) => onPen(key ? { shape: Number(key), label: "" } : undefined)}
        />
        {pen?.shape === Shape.UNSPECIFIED && (
          <Field
            label={t("The label’s text")}
            placeholder="A, B, C…"
            maxLength={20}
            onInput={(event) => onPen({ ...pen, label: event.currentTarget.value.trim() })}
          />
        )}
      </div>
    </section>
  );
}
