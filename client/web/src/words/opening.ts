// What is said of an opening: who does what at each step, and what was chosen.
import { other, rulesOf } from "../model/game";
import {
  Choice,
  type Chose,
  type Game,
  type NamedOpening,
  Side,
  type Turn,
  Turn_Step as Step,
} from "../protocol";
import { cellName, colourName, counted, nameAt } from "../words";

export function openingName({ code, name }: NamedOpening): string {
  return `${code} ${name}`;
}

function fifthMoves(count: number): string {
  return counted(count, "fifth move");
}

/** The colour that a swap takes. */
function swappedFor(game: Game): string {
  return colourName(rulesOf(game), other(game.turn?.colour ?? Side.B));
}

/** The button of a choice that needs no number and no cells. */
export function choiceLabel(choice: Choice, game: Game): string | undefined {
  if (choice === Choice.SWAP) return `Take ${swappedFor(game)}`;
  return choice === Choice.TWO ? "Add two pieces" : undefined;
}

/** `game` is as it was before the choice. */
export function choiceNews({ choice, count, offer }: Chose, game: Game, actor: Side): string {
  const deeds: Partial<Record<Choice, string>> = {
    [Choice.SWAP]: `takes ${swappedFor(game)}`,
    [Choice.TWO]: "adds two stones",
    [Choice.COUNT]: `asks for ${fifthMoves(count)}`,
    [Choice.OFFER]: `offers ${cellName(offer ?? {}, rulesOf(game))}`,
  };
  return `${nameAt(game, actor)} ${deeds[choice] ?? "makes a choice"}.`;
}

/** What was chosen, besides the offers. A game does not say who made each choice, or when. */
export function chosenText({ chosen, count }: Game): string {
  const swaps = chosen.filter((choice) => choice === Choice.SWAP).length;
  const times = swaps === 1 ? "once" : swaps === 2 ? "twice" : `${swaps} times`;
  return [
    chosen.includes(Choice.TWO) && "Two pieces were added.",
    swaps > 0 && `The players swapped colours ${times}.`,
    chosen.includes(Choice.COUNT) && `The number of offers was set at ${count}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The words that the steps share. */
function castOf(game: Game, turn: Turn) {
  const rules = rulesOf(game);
  const isWaiting = other(turn.actor) === game.yourSide;
  const waiter = isWaiting ? "you" : nameAt(game, other(turn.actor));
  /** The other player as the subject of a verb. */
  const waiterWill = (verb: string) => (isWaiting ? `You ${verb}` : `${waiter} ${verb}s`);
  const { square } = turn;
  return {
    isOurs: turn.actor === game.yourSide,
    actor: nameAt(game, turn.actor),
    waiter,
    waiterWill,
    next: colourName(rules, turn.colour),
    first: colourName(rules, Side.A),
    second: colourName(rules, Side.B),
    where: square > 1 ? " in the marked square" : square === 1 ? " on the marked centre" : "",
    offers: fifthMoves(turn.offerCount),
  };
}

type Text = [headline: string, detail: string];

function placing(game: Game, turn: Turn): Text {
  const { isOurs, actor, waiterWill, next, where } = castOf(game, turn);
  const more = turn.neutralPlies - game.moves.length - 1;
  const then = `${waiterWill("choose")} a colour afterwards`;
  if (!isOurs) {
    const rest = more > 0 ? `, and then ${more} more` : "";
    return [
      `${actor} sets up the opening`,
      `They place a piece for ${next}${where}${rest}. ${then}.`,
    ];
  }
  const rest = more > 0 ? `, and then place ${more} more` : "";
  return [
    `Place a piece for ${next}`,
    `Put it${where || " anywhere"}${rest}. ${then}, so it pays to keep things even.`,
  ];
}

function choosing(game: Game, turn: Turn): Text {
  const { isOurs, actor, waiter, next, first, where, offers } = castOf(game, turn);
  const may = (choice: Choice) => turn.choices.includes(choice);
  const offer =
    isOurs && turn.mustChoose ? `tapping the board to offer ${offers}` : `offering ${offers}`;
  const move = isOurs
    ? `tapping the board${where || " to make its move"}`
    : `making its move${where}`;
  const goingOn = [
    !turn.mustChoose && `by ${move}`,
    may(Choice.OFFER) && `by ${offer} for ${waiter} to keep one`,
  ].filter(Boolean);
  const ways = [
    may(Choice.SWAP) && `take ${swappedFor(game)}`,
    may(Choice.TWO) && "add two pieces and hand the choice back",
    `or play on as ${next} ${goingOn.join(" or ")}`,
  ].filter(Boolean);
  // A number that has been named bears on the choice.
  const isNamed = turn.mostOffers > 0 && turn.offerCount > 0 && !may(Choice.OFFER);
  const sequel = isNamed ? ` ${first} will have to offer ${offers}.` : "";
  return [
    isOurs ? "Choose your colour" : `${actor} chooses a colour`,
    `${isOurs ? "You" : "They"} may ${ways.join(", ")}.${sequel}`,
  ];
}

function counting(game: Game, turn: Turn): Text {
  const { isOurs, actor, waiterWill, first, second } = castOf(game, turn);
  return [
    isOurs ? "How many offers?" : `${actor} names a number`,
    `${first} must offer that many fifth moves, and ${second} keeps the worst, so more favour ${second}. ${waiterWill("choose")} a colour next.`,
  ];
}

function offering(game: Game, turn: Turn): Text {
  const { isOurs, actor, waiterWill, first, offers } = castOf(game, turn);
  const then = `${waiterWill("keep")} one as ${first}’s stone.`;
  return isOurs
    ? [
        `Offer ${offers}`,
        `Tap free points to mark them. Until a mark is sent, another tap removes it. ${then}`,
      ]
    : [`${actor} offers ${offers}`, `${turn.offers.length} of ${turn.offerCount} made. ${then}`];
}

function keeping(game: Game, turn: Turn): Text {
  const { isOurs, actor, first, second } = castOf(game, turn);
  return isOurs
    ? [
        "Keep one offer",
        `It becomes ${first}’s stone, so pick the worst for ${first}. You then play ${second}.`,
      ]
    : [`${actor} keeps one offer`, `It becomes ${first}’s stone. They then play ${second}.`];
}

function movingBeforeOffers(game: Game, turn: Turn): Text {
  const { isOurs, actor, waiterWill, next, where, offers } = castOf(game, turn);
  return [
    isOurs ? "Your turn" : `${actor} to move`,
    `${isOurs ? "You" : "They"} play ${next}${where || ", anywhere"}. ${waiterWill("offer")} ${offers} next.`,
  ];
}

/** Nothing outside an opening. `hasDraft` is for a player who has begun to mark offers. */
export function stepText(game: Game, hasDraft: boolean): Text | undefined {
  const { turn } = game;
  if (!turn) return undefined;
  const texts: Record<Step, typeof placing | undefined> = {
    [Step.UNSPECIFIED]: undefined,
    [Step.MOVE]: turn.offerCount > 0 ? movingBeforeOffers : undefined,
    [Step.PLACE]: placing,
    [Step.CHOOSE]: hasDraft ? offering : choosing,
    [Step.COUNT]: counting,
    [Step.OFFER]: offering,
    [Step.KEEP]: keeping,
  };
  return texts[turn.step]?.(game, turn);
}
