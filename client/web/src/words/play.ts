// What is said of a game: whose turn it is, and how it has ended.
import { other, rulesOf, sideOfPly, winnerOf } from "../model/game";
import { EndCause, type Ending, type Game, OfferKind, Reason, Result, Side } from "../protocol";
import { colourName, nameAt, paragraph } from "../words";
import { t } from "./language";

export function turnHeadline(game: Game, actor: Side): string {
  const name = nameAt(game, actor);
  return actor === game.yourSide ? t("Your turn") : t("{name} to move", { name });
}

/** Whose turn it is, outside an opening. */
export function turnText(game: Game, actor: Side): [string, string] {
  const colour = colourName(rulesOf(game), game.turn?.colour ?? actor);
  const detail = game.turn?.forbidden.length
    ? t("The crosses mark what {colour} may not play.", { colour })
    : actor === game.yourSide && t("You play {colour}.", { colour });
  return [turnHeadline(game, actor), detail || ""];
}

export const declinedText: Partial<Record<OfferKind, string>> = {
  [OfferKind.DRAW]: t("The draw is declined."),
  [OfferKind.TAKEBACK]: t("The takeback is declined."),
  [OfferKind.REMATCH]: t("The rematch is declined."),
};

/** Said to the loser, and to everyone else. */
type Defeat = [own: string, others: string];

/** A cause says more than its reason. */
function defeatText({ cause, reason }: Ending, name: string): Defeat {
  const causes: Partial<Record<EndCause, Defeat>> = {
    [EndCause.NO_MOVE]: [
      t("You did not move in time."),
      t("{name} did not move in time.", { name }),
    ],
    [EndCause.LEFT]: [t("You left the game."), t("{name} left the game.", { name })],
    [EndCause.NO_SHOW]: [
      t("You did not come to the game."),
      t("{name} did not come to the game.", { name }),
    ],
    [EndCause.REMOVED]: [
      t("You lost on being removed from the tournament."),
      t("{name} lost on being removed from the tournament.", { name }),
    ],
    [EndCause.OPERATOR]: [
      t("You lost on being banned from the server."),
      t("{name} lost on being banned from the server.", { name }),
    ],
  };
  const lost = t("You lost.");
  // The last three befall only programs.
  const reasons: Partial<Record<Reason, Defeat>> = {
    [Reason.RESIGN]: [t("You resigned."), t("{name} resigned.", { name })],
    [Reason.TIMEOUT]: [t("You ran out of time."), t("{name} ran out of time.", { name })],
    [Reason.ABANDONED]: [t("You forfeited the game."), t("{name} forfeited the game.", { name })],
    [Reason.ILLEGAL]: [lost, t("{name} made an illegal move.", { name })],
    [Reason.CRASH]: [lost, t("{name} crashed.", { name })],
    [Reason.PROTOCOL]: [lost, t("{name} broke the protocol.", { name })],
  };
  return causes[cause] ?? reasons[reason] ?? [lost, t("{name} lost.", { name })];
}

function voidText({ reason, cause }: Ending): string {
  const causes: Partial<Record<EndCause, string>> = {
    [EndCause.CALLED_OFF]: t("A player called it off before their first move."),
    [EndCause.NO_MOVE]: t("A first move was not made in time."),
    [EndCause.LEFT]:
      reason === Reason.ABANDONED
        ? t("Both players left.")
        : t("A player left before their first move."),
    [EndCause.NO_SHOW]: t("Neither player came."),
    [EndCause.STOPPED]: t("Its tournament was stopped."),
    [EndCause.REMOVED]: t("Both players were removed from the tournament."),
    [EndCause.OPERATOR]: t("The server’s operator ended it."),
  };
  return paragraph(causes[cause] ?? t("It was not played to its end."), t("It counts for nobody."));
}

/** The result, and how it came about. */
export function endingText(game: Game, ending: Ending): [string, string] {
  const { result, reason } = ending;
  const [rules, winner, plies] = [rulesOf(game), winnerOf(game), game.moves.length];
  if (winner) {
    const [own, others] = defeatText(ending, nameAt(game, other(winner)));
    const defeat = game.yourSide === other(winner) ? own : others;
    return [
      game.yourSide === winner ? t("You win!") : t("{name} wins", { name: nameAt(game, winner) }),
      reason === Reason.LINE ? t("{k} in a row.", { k: rules.k }) : defeat,
    ];
  }
  if (result === Result.VOID) return [t("Called off"), voidText(ending)];
  if (result !== Result.DRAW) return [t("The game is over"), ""];
  const draw = t("a result|Draw");
  if (reason !== Reason.FULL) return [draw, t("By agreement.")];
  // The stones are counted because an old game lacks the cause NO_LEGAL_MOVE.
  if (plies === rules.width * rules.height) return [draw, t("The board is full.")];
  return [draw, t("{colour} has no legal move.", { colour: colourName(rules, sideOfPly(plies)) })];
}

/** What the players' wins do not say of the game's series: its length and its draws, or its result. */
export function seriesText(game: Game): string {
  if (!game.score) return "";
  const { aWins: a, bWins: b, draws, goesOn } = game.score;
  const games = game.settings?.bestOf;
  if (!games || goesOn) {
    return [
      games && t("Best of {games}", { games }),
      draws && t("{draws, plural, one {# game drawn} other {# games drawn}}", { draws }),
    ]
      .filter(Boolean)
      .join(" · ");
  }
  const leader = a > b ? Side.A : Side.B;
  const score = `${Math.max(a, b)}–${Math.min(a, b)}`;
  if (a === b) return t("The series is drawn, {score}.", { score });
  if (game.yourSide === leader) return t("You win the series {score}.", { score });
  return t("{name} wins the series {score}.", { name: nameAt(game, leader), score });
}
