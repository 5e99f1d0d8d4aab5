// Taps that the server's `Turn` or a piece rules out, which are refused without asking it.
import { type MessageInitShape, create } from "@bufbuild/protobuf";

import { draftOf, offersOf } from "../model/draft";
import { includesCell, isInSquare, sameCell } from "../model/game";
import type { Table } from "../model/table";
import { type Cell, ErrorCode, ErrorSchema, type Ruleset, Turn_Step as Step } from "../protocol";
import { refusalText, tooManyOffersText } from "../words/refusals";

export function takenText(cell: Cell, rules: Ruleset): string {
  const code = rules.gravity ? ErrorCode.COLUMN_FULL : ErrorCode.OCCUPIED;
  return refusalText(create(ErrorSchema, { code, cell }), rules);
}

export function objectionTo(table: Table, cell: Cell): string | undefined {
  const { rules, game } = table;
  const { turn } = game;
  if (!turn) return undefined;
  const refusal = (error: MessageInitShape<typeof ErrorSchema>) =>
    refusalText(create(ErrorSchema, error), rules);
  const [draft, offers] = [draftOf(table), offersOf(table)];
  if (draft) {
    if (includesCell(draft, cell)) return undefined;
    const alike = turn.equivalent.find(({ cells }) => includesCell(cells, cell))?.cells ?? [];
    const earlier = offers.find((offer) => sameCell(offer, cell) || includesCell(alike, offer));
    if (earlier) return refusal({ code: ErrorCode.REPEATED_OFFER, cell, earlier });
    return offers.length < turn.offerCount ? undefined : tooManyOffersText;
  }
  if (turn.step === Step.KEEP && !includesCell(offers, cell))
    return refusal({ code: ErrorCode.NOT_OFFERED });
  if (isInSquare(cell, turn.square, rules)) return undefined;
  return refusal({ code: ErrorCode.OUTSIDE_SQUARE, most: BigInt(turn.square) });
}
