// The fifth moves that a player has marked, which can be changed until they are sent together.
import { type Cell, Choice } from "../protocol";
import { includesCell, plain, sameCell } from "./game";
import { Stored } from "./stored";
import type { Table } from "./table";

/** It outlasts a reload, but no act and no takeback. */
const kept = new Stored("draft", { step: "", cells: [] as Cell[] }, "sessionStorage");

function stepOf({ game }: Table): string {
  return `${game.id} ${game.revision}`;
}

/** Whether the player has set out to make offers at this step. */
export function hasDraft(table: Table): boolean {
  return kept.value.step === stepOf(table);
}

/** What is marked, or nothing unless a tap on the board is to mark an offer. */
export function draftOf(table: Table): Cell[] | undefined {
  const { turn } = table.game;
  if (!table.isOurTurn || !turn?.choices.includes(Choice.OFFER)) return undefined;
  if (hasDraft(table)) return kept.value.cells;
  return turn.mustChoose ? [] : undefined;
}

/** Without cells, the player is back at the choice of whether to offer. */
export function setDraft(table: Table, cells: Cell[] | undefined): void {
  table.objection = undefined;
  kept.set({ step: cells ? stepOf(table) : "", cells: cells?.map(plain) ?? [] });
}

export function toggleOffer(table: Table, cell: Cell): void {
  const draft = draftOf(table) ?? [];
  const others = draft.filter((each) => !sameCell(each, cell));
  const cells = others.length < draft.length ? others : [...draft, cell];
  setDraft(table, cells.length === 0 && table.game.turn?.mustChoose ? undefined : cells);
}

/** The offers that are made, and then those that are marked or on their way. */
export function offersOf(table: Table): Cell[] {
  const made = table.game.turn?.offers ?? [];
  const coming = table.sent?.offers ?? draftOf(table) ?? [];
  return [...made, ...coming.filter((cell) => !includesCell(made, cell))];
}
