// What asks for the player's answer: their turn, a challenge or an offer.
import { opponentOf } from "../model/game";
import { type Game, type Listing, OfferKind, type Settings } from "../protocol";
import { clockName, isolated, rulesTitle } from "../words";
import { t } from "./language";

export function ownTurnText(game: Game): string {
  return t("It is your turn against {name}.", { name: isolated(opponentOf(game)?.name) });
}

export function challengeText({ owner }: Listing): string {
  return t("{name} challenges you.", { name: isolated(owner?.name) });
}

/** The open offer as its maker is told it, as the other player is, and the button that accepts it. */
export function offerWords(game: Game): [made: string, received: string, accept: string] {
  const name = isolated(opponentOf(game)?.name);
  if (game.offer?.kind === OfferKind.DRAW)
    return [t("You offer a draw."), t("{name} offers a draw.", { name }), t("Accept the draw")];
  if (game.offer?.kind === OfferKind.TAKEBACK) {
    const received = t("{name} asks for a takeback.", { name });
    return [t("You ask for a takeback."), received, t("Accept the takeback")];
  }
  if (game.score?.goesOn) {
    const received = t("{name} offers the next game.", { name });
    return [t("You offer {name} the next game.", { name }), received, t("Accept the next game")];
  }
  const received = t("{name} offers a rematch.", { name });
  return [t("You offer {name} a rematch.", { name }), received, t("Accept the rematch")];
}

export function offerText(game: Game): string {
  const [made, received] = offerWords(game);
  return game.offer?.by === game.yourSide ? made : received;
}

function termsOf({ ruleset, clock, bestOf }: Settings): string[] {
  const series = bestOf ? t("best of {games}", { games: bestOf }) : t("No series");
  return [ruleset ? rulesTitle(ruleset) : "", clockName(clock), series];
}

/** How the game on offer differs from this one. Empty if it does not. */
export function changesText({ settings, offer }: Game): string {
  if (!settings || !offer?.newTerms) return "";
  const before = termsOf(settings);
  const changes = termsOf(offer.newTerms).flatMap((next, index) => {
    const last = before[index] ?? "";
    return next === last ? [] : t("{next} instead of {last}", { next, last });
  });
  const startOf = ({ start }: Settings) => start.map(({ row, col }) => [row, col]).join();
  if (startOf(settings) !== startOf(offer.newTerms)) changes.push(t("another starting position"));
  return changes.join(" · ");
}
