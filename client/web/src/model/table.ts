import { isSlow } from "../catalog";
import {
  type Action,
  type Cell,
  type Choice,
  type Chose,
  type Ended,
  type Game,
  type Moved,
  type Offer,
  type Ruleset,
  Side,
  type TakenBack,
  type Timing,
  Turn_Step as Step,
} from "../protocol";
import { changed } from "./changes";
import { actorOf, cellsOf, opponentOf, other, rulesOf } from "./game";

/** As in a `Move`. */
export type Act = { cell?: Cell; choice?: Choice; count?: number; offers?: Cell[] };

const unsentAfterMs = 700;
const answerMs = 6000;

/** A game as the server has told it, kept up to date by its events. It knows no rules. */
export class Table {
  /** The present connection has had its snapshot, and hears of it. */
  current = true;
  /** Our act, on its way to the server. */
  sent?: Act;
  /** It has been on its way for so long that the player should know. */
  private late?: Act;
  /** Why the last tap on the board was refused. */
  objection?: string;
  /** When it was seen to end. */
  endedAt?: number;
  /** When the opponent's offer took the place of another kind. */
  offerChangedAt = -Infinity;
  /** That our offer has just been declined. */
  answer?: { text: string };
  private lastOffer?: Offer;
  private timedAt = performance.now();
  private lostAt?: number;

  /** `send` takes an act to whoever keeps the game, and tells the player if it is refused. */
  constructor(
    public game: Game,
    private readonly send: (table: Table, act: Act) => Promise<unknown>,
  ) {
    this.offer(game.offer);
  }

  get isUnsent(): boolean {
    return this.sent !== undefined && this.sent === this.late;
  }

  /** It is shown at once, until an event or a snapshot brings the game's own word. */
  act(act: Act): void {
    this.sent = act;
    this.objection = undefined;
    changed();
    setTimeout(() => {
      if (this.sent !== act) return;
      this.late = act;
      changed();
    }, unsentAfterMs);
    this.send(this, act).catch(() => {
      this.sent = undefined;
      changed();
    });
  }

  get rules(): Ruleset {
    return rulesOf(this.game);
  }

  get cells(): Cell[] {
    return cellsOf(this.game);
  }

  get actor(): Side {
    return this.game.ending ? Side.UNSPECIFIED : actorOf(this.game);
  }

  /** The side that sits below the board. */
  get near(): Side {
    return this.game.yourSide || Side.A;
  }

  /** The game, with its players named as sentences should name them. */
  get spoken(): Game {
    return this.game;
  }

  get isOurs(): boolean {
    return this.game.yourSide !== Side.UNSPECIFIED;
  }

  get isOurTurn(): boolean {
    return this.isOurs && this.actor === this.game.yourSide;
  }

  get isSlow(): boolean {
    return isSlow(this.game.settings?.clock);
  }

  get isWithHouse(): boolean {
    return this.isOurs && opponentOf(this.game)?.house === true;
  }

  /** Another game may go before it. */
  get canWait(): boolean {
    return this.isSlow || (this.isWithHouse && !this.game.settings?.rated);
  }

  /** Whether the server offers that to whoever looks at this page. */
  may(action: Action): boolean {
    const { a, b, spectator } = this.game.actions ?? {};
    const ours = !this.isOurs ? spectator : this.game.yourSide === Side.A ? a : b;
    return ours?.includes(action) ?? false;
  }

  offer(offer: Offer | undefined): void {
    this.game.offer = offer;
    if (offer) this.answer = undefined;
    if (!offer || offer.by === this.game.yourSide) return;
    if (this.lastOffer && this.lastOffer.kind !== offer.kind)
      this.offerChangedAt = performance.now();
    this.lastOffer = offer;
  }

  showAnswer(text: string): void {
    const answer = (this.answer = { text });
    setTimeout(() => {
      if (this.answer === answer) this.answer = undefined;
      changed();
    }, answerMs);
  }

  /** What is left now of a countdown of `timing`. Without the server it is unknown, and stands still. */
  countdown(ms: number): number {
    return Math.max(0, ms - ((this.lostAt ?? performance.now()) - this.timedAt));
  }

  /** The countdown of a player who is disconnected. */
  graceMs(side: Side): number | undefined {
    const { ending, timing } = this.game;
    return ending ? undefined : side === Side.A ? timing?.aGraceMs : timing?.bGraceMs;
  }

  clock(side: Side): number {
    const { aMs = 0, bMs = 0, running } = this.game.timing ?? {};
    const ms = side === Side.A ? aMs : bMs;
    return running && side === this.actor ? this.countdown(ms) : ms;
  }

  replace(game: Game): void {
    if (game.ending && !this.game.ending) this.endedAt = performance.now();
    if (game.revision !== this.game.revision || game.ending) this.sent = this.objection = undefined;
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

  takeBack(event: TakenBack): void {
    this.game.moves.length = event.ply;
    this.advance(event);
  }

  end({ ending, score, timing }: Ended): void {
    this.lastOffer = undefined;
    Object.assign(this.game, { ending, score, offer: undefined });
    this.sent = this.objection = undefined;
    this.endedAt = performance.now();
    this.time(timing);
  }

  advance({ revision, timing, turn }: Moved | Chose | TakenBack): void {
    const { game } = this;
    if (turn && turn.opener !== game.turn?.opener) {
      [game.a, game.b] = [game.b, game.a];
      if (game.score) [game.score.aWins, game.score.bWins] = [game.score.bWins, game.score.aWins];
      if (this.isOurs) game.yourSide = other(game.yourSide);
    }
    Object.assign(game, { revision, turn });
    // Offers that were sent together come back one at a time.
    if (!this.sent?.offers || turn?.step !== Step.OFFER) this.sent = undefined;
    this.objection = undefined;
    this.time(timing);
  }
}
