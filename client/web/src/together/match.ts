// The game at this device and its score, as the browser keeps them.
import { rulesNamed } from "../catalog";
import { Stored } from "../model/stored";
import type { Act } from "../model/table";
import type { Cell, Clock, Reason, Result } from "../protocol";

/** A player is 0 or 1, and keeps that number whatever their colour. */
export interface Match {
  /** The name of its rules. */
  game: string;
  clock: Clock;
  opener: number;
  /** Before this game: each player's wins, and then the draws. */
  score: number[];
  steps: { act: Act; by: number; ms: number }[];
  /** It rises whenever the steps change. */
  revision: number;
  /** The rules have yet to allow the last step. */
  isTentative: boolean;
  /** On the coming step, until the clock last stopped. */
  spentMs: number;
  isPaused: boolean;
  /** One that the board does not show. */
  ending?: { result: Result; reason: Reason };
}

export const kept = new Stored<Partial<Match>>("together", {});

function whole(value: number | undefined, limit = 2 ** 31): number {
  if (value !== undefined && Number.isInteger(value) && value >= 0 && value < limit) return value;
  throw new RangeError();
}

/** Nothing if there is none, or if it is damaged. Whether it is legal is for the server to say. */
export function keptMatch(): Match | undefined {
  const cellOf = ({ row, col }: Cell) => ({ row: whole(row ?? 0), col: whole(col) });
  const actOf = ({ cell, choice, count, offers }: Act): Act =>
    cell
      ? { cell: cellOf(cell) }
      : { choice: whole(choice), count: whole(count ?? 0), offers: offers?.map(cellOf) };
  try {
    const match = kept.value as Match;
    const { game, clock, score, steps, ending } = match;
    rulesNamed(game);
    for (const ms of Object.values(clock)) whole(ms);
    for (const count of [match.revision, match.spentMs]) whole(count);
    return {
      ...match,
      opener: whole(match.opener, 2),
      score: [0, 1, 2].map((index) => whole(score[index])),
      steps: steps.map(({ act, by, ms }) => ({ act: actOf(act), by: whole(by, 2), ms: whole(ms) })),
      ending: ending && { result: whole(ending.result), reason: whole(ending.reason) },
    };
  } catch {
    return undefined;
  }
}

export function begin(game: string, clock: Clock, opener = 0, score = [0, 0, 0]): void {
  const revision = (keptMatch()?.revision ?? 0) + 1;
  kept.set({ game, clock, opener, score, revision, steps: [], spentMs: 0 });
}

/** The clocks start once both players have acted. This many steps are free, if that is known yet. */
export function freeSteps({ steps }: Match): number {
  return steps.findIndex(({ by }) => by !== steps[0]?.by) + 1 || Infinity;
}

/** What is on that player's clock, before the coming step. */
export function timeOf(match: Match, player: number): number {
  const { baseMs = 0, incrementMs = 0, perMoveMs } = match.clock;
  const charged = match.steps.slice(freeSteps(match)).filter(({ by }) => by === player);
  return perMoveMs || charged.reduce((left, { ms }) => left - ms + incrementMs, baseMs);
}
