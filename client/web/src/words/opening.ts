// What is said of an opening: who does what at each step, and what was chosen.
import { other, rulesOf } from "../model/game";
import { Choice, type Chose, type Game, Side, type Turn, Turn_Step as Step } from "../protocol";
import { cellName, colourName, nameAt, paragraph } from "../words";
import { t } from "./language";
import { turnHeadline } from "./play";

/** The colour that a swap takes. */
function swappedFor(game: Game): string {
  return colourName(rulesOf(game), other(game.turn?.colour ?? Side.B));
}

/** The button of a choice that needs no number and no cells. */
export function choiceLabel(choice: Choice, game: Game): string | undefined {
  if (choice === Choice.SWAP) return t("Take {colour}", { colour: swappedFor(game) });
  return choice === Choice.TWO ? t("Add two pieces") : undefined;
}

/** `game` is as it was before the choice. */
export function choiceNews({ choice, count, offer }: Chose, game: Game, actor: Side): string {
  const [name, cell] = [nameAt(game, actor), cellName(offer ?? {}, rulesOf(game))];
  const deeds: Partial<Record<Choice, string>> = {
    [Choice.SWAP]: t("{name} takes {colour}.", { name, colour: swappedFor(game) }),
    [Choice.TWO]: t("{name} adds two pieces.", { name }),
    [Choice.COUNT]: t(
      "{name} asks for {count, plural, one {# fifth move} other {# fifth moves}}.",
      { name, count },
    ),
    [Choice.OFFER]: t("{name} offers {cell}.", { name, cell }),
  };
  return deeds[choice] ?? t("{name} makes a choice.", { name });
}

/** What was chosen, besides the offers. A game does not say who made each choice, or when. */
export function chosenText({ chosen, count }: Game): string {
  const swaps = chosen.filter((choice) => choice === Choice.SWAP).length;
  return paragraph(
    chosen.includes(Choice.TWO) && t("Two pieces were added."),
    swaps > 0 &&
      t("The players swapped colours {swaps, plural, =1 {once} other {# times}}.", { swaps }),
    chosen.includes(Choice.COUNT) && t("The number of offers was set at {count}.", { count }),
  );
}

/** What the steps share. */
function castOf(game: Game, turn: Turn) {
  const rules = rulesOf(game);
  const isWaiting = other(turn.actor) === game.yourSide;
  const { square, offerCount: count } = turn;
  const first = colourName(rules, Side.A);
  return {
    isOurs: turn.actor === game.yourSide,
    name: nameAt(game, turn.actor),
    colour: colourName(rules, turn.colour),
    first,
    second: colourName(rules, Side.B),
    count,
    where:
      square > 1
        ? t("It goes in the marked square.")
        : square === 1 && t("It goes on the marked centre."),
    thenColour: isWaiting
      ? t("You choose a colour afterwards.")
      : t("{name} chooses a colour afterwards.", { name: nameAt(game, other(turn.actor)) }),
    thenOffers: t(
      "{first} will have to offer {count, plural, one {# fifth move} other {# fifth moves}}.",
      { first, count },
    ),
  };
}

type Text = [headline: string, detail: string];

function placing(game: Game, turn: Turn): Text {
  const { isOurs, name, colour, where, thenColour } = castOf(game, turn);
  const more = turn.neutralPlies - game.moves.length - 1;
  return [
    isOurs
      ? t("Place a piece for {colour}", { colour })
      : t("{name} sets up the opening", { name }),
    paragraph(
      !isOurs && t("They place a piece for {colour}.", { colour }),
      where,
      more > 0 &&
        t("{more, plural, one {# more piece follows.} other {# more pieces follow.}}", { more }),
      thenColour,
      isOurs && t("It pays to keep things even."),
    ),
  ];
}

function choosing(game: Game, turn: Turn): Text {
  const { isOurs, name, colour, count, thenOffers } = castOf(game, turn);
  const may = (choice: Choice) => turn.choices.includes(choice);
  // A number that has been named bears on the choice.
  const sequel =
    count > 0 && (may(Choice.OFFER) ? turn.mustChoose : turn.mostOffers > 0) && thenOffers;
  if (!isOurs) {
    const ways = t("They may take {other}, or play on as {colour}.", {
      other: swappedFor(game),
      colour,
    });
    return [t("{name} chooses a colour", { name }), paragraph(ways, sequel)];
  }
  const playingOn = turn.mustChoose
    ? t(
        "To play on as {colour}, tap the board to offer {count, plural, one {# fifth move} other {# fifth moves}}.",
        { colour, count },
      )
    : turn.square > 0
      ? t("To play on as {colour}, tap in the marked square.", { colour })
      : t("To play on as {colour}, tap the board.", { colour });
  return [
    t("Choose your colour"),
    paragraph(
      playingOn,
      may(Choice.TWO) && t("Adding two pieces hands the choice back."),
      may(Choice.OFFER)
        ? !turn.mustChoose && t("Or offer fifth moves, of which your opponent keeps one.")
        : sequel,
    ),
  ];
}

function counting(game: Game, turn: Turn): Text {
  const { isOurs, name, first, second, thenColour } = castOf(game, turn);
  return [
    isOurs ? t("How many offers?") : t("{name} names a number", { name }),
    paragraph(
      t("{first} must offer that many fifth moves, so more favour {second}.", { first, second }),
      thenColour,
    ),
  ];
}

function offering(game: Game, turn: Turn): Text {
  const { isOurs, name, first, second, count } = castOf(game, turn);
  const then = t("{second} keeps one as {first}’s stone.", { first, second });
  return isOurs
    ? [
        t("Offer {count, plural, one {# fifth move} other {# fifth moves}}", { count }),
        paragraph(t("Tap free points to mark them, and again to clear them."), then),
      ]
    : [
        t("{name} offers {count, plural, one {# fifth move} other {# fifth moves}}", {
          name,
          count,
        }),
        paragraph(t("{made} of {count} made.", { made: turn.offers.length, count }), then),
      ];
}

function keeping(game: Game, turn: Turn): Text {
  const { isOurs, name, first, second } = castOf(game, turn);
  return isOurs
    ? [
        t("Keep one offer"),
        t("It becomes {first}’s stone, so pick the worst. You then play {second}.", {
          first,
          second,
        }),
      ]
    : [
        t("{name} keeps one offer", { name }),
        t("It becomes {first}’s stone. They then play {second}.", { first, second }),
      ];
}

function movingBeforeOffers(game: Game, turn: Turn): Text {
  const { isOurs, colour, where, thenOffers } = castOf(game, turn);
  return [
    turnHeadline(game, turn.actor),
    paragraph(isOurs && t("You play {colour}.", { colour }), where, thenOffers),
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
