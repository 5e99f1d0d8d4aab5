// A table's board: what is drawn on it after so many moves, and what a tap does.
import type { JSX } from "preact";

import { Board } from "../board/board";
import { changed } from "../model/changes";
import { draftOf, offersOf, toggleOffer } from "../model/draft";
import { beforeOffers } from "../model/game";
import { preferences } from "../model/preferences";
import type { Table } from "../model/table";
import {
  type Cell,
  type Analysis_Hint as Hint,
  Turn_Step as Step,
  type Analysis_Review_Verdict as Verdict,
} from "../protocol";
import { objectionTo, takenText } from "./objection";

const takenForMs = 4000;

interface Props {
  table: Table;
  ply: number;
  hint?: Hint;
  /** On the last of the moves that are shown. */
  verdict?: Verdict;
  /** As much of the verdict's line as is to be shown. */
  foreseen?: Cell[];
  /** What was forbidden then, if that is in the past. */
  pastFouls?: Cell[];
}

export function Position({ table, ply, hint, verdict, foreseen, pastFouls }: Props): JSX.Element {
  const { game, rules, cells, sent } = table;
  const inThePast = ply < cells.length;
  const isCurrent = !inThePast && !sent && !game.ending;
  const draft = draftOf(table);
  const mayTap = table.isOurTurn && isCurrent && (draft || !game.turn?.mustChoose);
  const object = (text: string | undefined) => {
    table.objection = text;
    changed();
  };
  const tap = (cell: Cell) => {
    const objection = objectionTo(table, cell);
    if (objection) object(objection);
    else if (draft) toggleOffer(table, cell);
    else table.act({ cell });
  };
  // Nothing is to be put right, so the words that it covers come back.
  const sayTaken = (cell: Cell) => {
    const text = takenText(cell, rules);
    object(text);
    setTimeout(() => table.objection === text && object(undefined), takenForMs);
  };
  const coming = sent?.cell && !inThePast ? [sent.cell] : [];
  const shown = [...cells.slice(0, ply), ...coming];
  return (
    <Board
      rules={rules}
      moves={shown}
      unsent={table.isUnsent && coming.length > 0}
      numbered={preferences.value.numbers && !foreseen?.length}
      line={inThePast ? [] : game.ending?.line}
      forbidden={isCurrent ? game.turn?.forbidden : pastFouls}
      advice={(hint?.cell ? [hint.cell] : hint?.offers) ?? verdict?.better}
      foreseen={foreseen}
      square={isCurrent && !draft ? game.turn?.square : 0}
      offers={shown.length === beforeOffers ? offersOf(table) : []}
      onPlay={mayTap ? tap : undefined}
      onTaken={isCurrent && table.isOurs ? sayTaken : undefined}
      marking={draft !== undefined}
      keeping={game.turn?.step === Step.KEEP}
      isRefused={(cell) => objectionTo(table, cell) !== undefined}
    />
  );
}
