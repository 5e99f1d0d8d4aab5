import { isHouse, isSlow } from "../catalog";
import {
  type Chose,
  type Ended,
  type Game,
  type Moved,
  type Offer,
  Result,
  Side,
  type TakenBack,
  type Timing,
  type Turn,
} from "../protocol";
import type { Point, Rules } from "../shapes";
import { other, playerOf, sideOfPly } from "../words";

/** A game as the server has told it, kept up to date by its events. It knows no rules. */
export class Table {
  /** The present connection has had its snapshot, and hears of it. */
  current = true;
  /** Our move, on its way to the server. */
  sent?: Point;
  /** What was said, and what came of offers. */
  readonly talk: { by?: string; text: string }[] = [];
  /** When it was seen to end. */
  endedAt?: number;
  /** When the opponent's offer took the place of another kind. */
  offerChangedAt = -Infinity;
  /** It ended when the time for a first move ran out. */
  tooLate = false;
  private lastOffer?: Offer;
  private timedAt = performance.now();
  private lostAt?: number;

  constructor(public game: Game) {
    this.offer(game.offer);
  }

  get rules(): Rules {
    return this.game.settings?.ruleset ?? { width: 3, height: 3, k: 3 };
  }

  get cells(): Point[] {
    return this.game.moves.map((move) => move.cell ?? {});
  }

  get actor(): Side {
    if (this.game.ending) return Side.UNSPECIFIED;
    return this.game.turn?.actor || sideOfPly(this.game.moves.length);
  }

  get isOurs(): boolean {
    return this.game.yourSide !== Side.UNSPECIFIED;
  }

  get isOurTurn(): boolean {
    return this.isOurs && this.actor === this.game.yourSide;
  }

  get isSlow(): boolean {
    return isSlow(this.game.settings?.clock) && !this.game.tournament;
  }

  get isWithHouse(): boolean {
    return this.isOurs && isHouse(playerOf(this.game, other(this.game.yourSide)));
  }

  get isCasualWithHouse(): boolean {
    return this.isWithHouse && !this.game.settings?.rated;
  }

  /** Another game may go before it. */
  get canWait(): boolean {
    return this.isSlow || this.isCasualWithHouse;
  }

  /** The series' score, with this game once it is over. */
  get score(): { a: number; b: number; draws: number; goesOn: boolean } {
    const { series, ending, settings } = this.game;
    const count = (before = 0, result: Result) => before + (ending?.result === result ? 1 : 0);
    const [a, b] = [count(series?.aWins, Result.A), count(series?.bWins, Result.B)];
    const draws = count(series?.draws, Result.DRAW);
    const left = (settings?.bestOf ?? 0) - a - b - draws;
    return { a, b, draws, goesOn: left > 0 && Math.abs(a - b) <= left };
  }

  offer(offer: Offer | undefined): void {
    this.game.offer = offer;
    if (!offer || offer.by === this.game.yourSide) return;
    if (this.lastOffer && this.lastOffer.kind !== offer.kind)
      this.offerChangedAt = performance.now();
    this.lastOffer = offer;
  }

  /** What is left now of a countdown of `timing`. Without the server it is unknown, and stands still. */
  countdown(ms: number): number {
    return Math.max(0, ms - ((this.lostAt ?? performance.now()) - this.timedAt));
  }

  clock(side: Side): number {
    const { aMs = 0, bMs = 0, running } = this.game.timing ?? {};
    const ms = side === Side.A ? aMs : bMs;
    return running && side === this.actor ? this.countdown(ms) : ms;
  }

  replace(game: Game): void {
    if (game.ending && !this.game.ending) this.endedAt = performance.now();
    if (game.revision !== this.game.revision || game.ending) this.sent = undefined;
    this.game = game;
    this.offer(game.offer);
    this.current = true;
    this.time(game.timing);
  }

  lose(): void {
    this.current = false;
    this.lostAt ??= performance.now();
  }

  time(timing: Timing | undefined): void {
    this.game.timing = timing;
    this.timedAt = performance.now();
    this.lostAt = undefined;
  }

  move(event: Moved): void {
    if (event.move) this.game.moves.push(event.move);
    this.advance(event);
  }

  choose(event: Chose): void {
    this.game.chosen.push(event.choice);
    this.advance(event);
  }

  takeBack(event: TakenBack): void {
    this.game.moves.length = event.ply;
    this.game.chosen.length = event.chosen;
    this.advance(event);
  }

  end(event: Ended): void {
    const limitMs = this.game.timing?.moveLimitMs;
    this.tooLate =
      event.ending?.result === Result.VOID &&
      limitMs !== undefined &&
      this.countdown(limitMs) < 500;
    this.lastOffer = undefined;
    Object.assign(this.game, { ending: event.ending, offer: undefined });
    this.sent = undefined;
    this.endedAt = performance.now();
    this.time(event.timing);
  }

  private advance({
    revision,
    timing,
    turn,
  }: {
    revision: number;
    timing?: Timing;
    turn?: Turn;
  }): void {
    const { game } = this;
    if (turn && turn.opener !== game.turn?.opener) {
      [game.a, game.b] = [game.b, game.a];
      if (game.series)
        [game.series.aWins, game.series.bWins] = [game.series.bWins, game.series.aWins];
      if (this.isOurs) game.yourSide = other(game.yourSide);
    }
    Object.assign(game, { revision, turn });
    this.sent = undefined;
    this.time(timing);
  }
}
