// Runs the clocks of the game at this device, and has the server say what the rules make of it.
import { create } from "@bufbuild/protobuf";

import { isTimed, rulesNamed } from "../catalog";
import { changed, onChange } from "../model/changes";
import { link } from "../model/connection";
import { isCovered } from "../model/dialogs";
import { actorOf, asSent, winnerOf } from "../model/game";
import { complain } from "../model/notices";
import { play } from "../model/sound";
import { type Act, Table } from "../model/table";
import { wordedFor } from "../net/link";
import {
  type Game,
  GameSchema,
  Reason,
  Result,
  SeatSchema,
  SeriesScoreSchema,
  Side,
  TimingSchema,
} from "../protocol";
import { colourName } from "../words";
import { t } from "../words/language";
import { type Match, begin, freeSteps, kept, keptMatch, timeOf } from "./match";

export function playOut(game: string, steps: Match["steps"] = []): Promise<Game> {
  const ruleset = rulesNamed(game);
  const moves = steps.map(({ act }) => ({ ...act, cell: act.cell && asSent(act.cell, ruleset) }));
  return link.ask("playOut", { ruleset, moves }, "game").catch(wordedFor(ruleset));
}

/** Both sides are ours, and neither is "you". */
class SharedTable extends Table {
  firstPlayer = Side.A;

  override get isOurs(): boolean {
    return true;
  }

  override get isOurTurn(): boolean {
    return !this.game.ending && (this.current || this.sent !== undefined);
  }

  override get near(): Side {
    return this.firstPlayer;
  }

  /** Its players go by their colours, once they have them. */
  override get spoken(): Game {
    if (this.game.turn?.opening) return this.game;
    const seat = (side: Side) =>
      create(SeatSchema, { player: { name: colourName(this.rules, side) } });
    return { ...this.game, a: seat(Side.A), b: seat(Side.B) };
  }

  playerAt(side: Side): number {
    return side === this.firstPlayer ? 0 : 1;
  }
}

/** The table follows what is kept, whether this tab has changed that or another. */
export class Referee {
  match?: Match;
  table?: SharedTable;
  /** Why the game that is kept cannot be played. */
  error?: Error;
  private read?: object;
  private askedRevision?: number;
  /** The server's word on the present steps, once it has come. */
  private judged?: Game;
  /** When the time began to count that `spentMs` lacks. */
  private since?: number;
  private flagTimer = 0;

  /** Time counts only until what this returns is called. */
  attend(): () => void {
    const stop = onChange(() => this.follow());
    // A page that is closed is hidden first.
    document.addEventListener("visibilitychange", changed);
    changed();
    return () => {
      stop();
      document.removeEventListener("visibilitychange", changed);
      clearTimeout(this.flagTimer);
      this.askedRevision = undefined;
      if (this.since !== undefined) this.update({});
    };
  }

  pause(isPaused: boolean): void {
    this.update({ isPaused });
  }

  /** Without a loser it is a draw. */
  end(reason: Reason, loser?: Side): void {
    const result = !loser ? Result.DRAW : loser === Side.A ? Result.B : Result.A;
    play("end");
    this.update({ ending: { result, reason } });
  }

  /** A resignation, an agreed draw or a flag, or else the last step. Its time is given back. */
  takeBack(): void {
    const { match, table } = this;
    if (!match || !table) return;
    table.sent = undefined;
    if (!match.ending) return this.setSteps(match.steps.slice(0, -1));
    this.update({
      ending: undefined,
      ...(match.ending.reason === Reason.TIMEOUT && { spentMs: 0 }),
    });
  }

  playAgain(): void {
    const { match } = this;
    if (match) begin(match.game, match.clock, 1 - match.opener, this.score());
  }

  private get spentMs(): number {
    const runMs = this.since === undefined ? 0 : performance.now() - this.since;
    return Math.round((this.match?.spentMs ?? 0) + runMs);
  }

  private update(part: Partial<Match>): void {
    kept.update({ spentMs: this.spentMs, ...part });
  }

  private setSteps(steps: Match["steps"], part: Partial<Match> = {}): void {
    const revision = (this.match?.revision ?? 0) + 1;
    this.update({ steps, revision, spentMs: 0, isTentative: false, ...part });
  }

  private act(act: Act): void {
    const { match, table } = this;
    if (!match || !table || table.game.ending) return;
    const step = { act, by: table.playerAt(table.actor), ms: this.spentMs };
    this.setSteps([...match.steps, step], { isTentative: true, isPaused: false });
  }

  /** With this game, once it is over. */
  private score(game = this.table?.game): number[] {
    const winner = game && winnerOf(game);
    const gainer = winner ? this.table?.playerAt(winner) : game?.ending && 2;
    return this.match?.score.map((count, index) => count + +(index === gainer)) ?? [];
  }

  private async judge({ game, steps, revision, isTentative }: Match): Promise<void> {
    this.askedRevision = revision;
    this.judged = this.error = undefined;
    this.table?.lose();
    const answer = await playOut(game, steps).catch((error: Error) => error);
    if (this.askedRevision !== revision) return;
    if (!(answer instanceof Error)) {
      this.judged = answer;
      if (!isTentative) return changed();
      play(answer.ending ? "end" : "move");
      this.update({ isTentative: false });
    } else if (isTentative) {
      this.setSteps(steps.slice(0, -1), { spentMs: steps[steps.length - 1]?.ms ?? 0 });
      complain(answer);
    } else {
      [this.table, this.error] = [undefined, answer];
      changed();
    }
  }

  private follow(): void {
    clearTimeout(this.flagTimer);
    if (this.read !== kept.value)
      [this.read, this.match, this.since] = [kept.value, keptMatch(), undefined];
    const { match } = this;
    if (!match) return (this.table = this.askedRevision = undefined);
    if (match.revision !== this.askedRevision) void this.judge(match);
    if (!this.judged) return;
    const isStopped = match.isPaused || document.hidden || isCovered() || link.state !== "online";
    if (!isStopped && !match.ending && !this.judged.ending) this.since ??= performance.now();
    else if (this.since !== undefined) return this.update({});
    const table = this.lay(match, this.judged);
    if (!table.game.timing?.running) return;
    const leftMs = table.clock(table.actor);
    if (leftMs <= 0) this.end(Reason.TIMEOUT, table.actor);
    else this.flagTimer = setTimeout(changed, leftMs + 1);
  }

  /** Adds the players, their clocks and their score to what the server has said. */
  private lay(match: Match, judged: Game): Table {
    const { clock, steps, revision } = match;
    const table = (this.table ??= new SharedTable(judged, (_, act) =>
      Promise.resolve(this.act(act)),
    ));
    table.firstPlayer = (judged.turn?.opener === Side.B) === (match.opener === 1) ? Side.A : Side.B;
    const [a, b] = [table.playerAt(Side.A), table.playerAt(Side.B)];
    const seat = (player: number) => ({
      player: { name: t("Player {number}", { number: player + 1 }) },
    });
    const stones = steps.filter(({ act }) => act.cell);
    const game = create(GameSchema, {
      turn: judged.turn,
      chosen: judged.chosen,
      count: judged.count,
      revision,
      settings: { ruleset: judged.settings?.ruleset, clock },
      moves: judged.moves.map(({ cell }, ply) => ({ cell, timeMs: stones[ply]?.ms })),
      a: seat(a),
      b: seat(b),
      ending: judged.ending ?? match.ending,
    });
    const counts = steps.length >= freeSteps(match) && isTimed(clock);
    const actor = table.playerAt(actorOf(judged));
    const left = (player: number) =>
      Math.max(0, timeOf(match, player) - (counts && player === actor ? this.spentMs : 0));
    const running = counts && this.since !== undefined;
    game.timing = create(TimingSchema, { aMs: left(a), bMs: left(b), running });
    const score = this.score(game);
    if (score.some(Boolean))
      game.score = create(SeriesScoreSchema, { aWins: score[a], bWins: score[b], draws: score[2] });
    table.replace(game);
    return table;
  }
}
