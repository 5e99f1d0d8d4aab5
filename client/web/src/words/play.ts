// What is said of a game: whose turn it is, and how it has ended.
import { other, rulesOf, sideOfPly, winnerOf } from "../model/game";
import { EndCause, type Ending, type Game, Reason, Result, Side } from "../protocol";
import { colourName, nameAt } from "../words";

/** Whose turn it is, outside an opening. */
export function turnText(game: Game, actor: Side): [string, string] {
  const { colour, forbidden = [] } = game.turn ?? {};
  const [name, isOurs] = [nameAt(game, actor), actor === game.yourSide];
  const next = colourName(rulesOf(game), colour ?? actor);
  const fouls = forbidden.length > 0 ? `The crosses mark what ${next} may not play.` : "";
  return isOurs ? ["Your turn", fouls || `You play ${next}.`] : [`${name} to move`, fouls];
}

/** These follow the loser's name, or "You". A cause says more than its reason. */
const defeatsByCause: Partial<Record<EndCause, string>> = {
  [EndCause.NO_MOVE]: "did not move in time",
  [EndCause.LEFT]: "left the game",
  [EndCause.NO_SHOW]: "did not come to the game",
  [EndCause.REMOVED]: "lost on being removed from the tournament",
  [EndCause.OPERATOR]: "lost on being banned from the server",
};

const defeatsByReason: Partial<Record<Reason, string>> = {
  [Reason.RESIGN]: "resigned",
  [Reason.TIMEOUT]: "ran out of time",
  [Reason.ABANDONED]: "forfeited the game",
  [Reason.ILLEGAL]: "made an illegal move",
  [Reason.CRASH]: "crashed",
  [Reason.PROTOCOL]: "broke the protocol",
};

function voidText(reason: Reason, cause: EndCause): string {
  const causes: Partial<Record<EndCause, string>> = {
    [EndCause.CALLED_OFF]: "A player called it off before their first move.",
    [EndCause.NO_MOVE]: "A first move was not made in time.",
    [EndCause.LEFT]:
      reason === Reason.ABANDONED ? "Both players left." : "A player left before their first move.",
    [EndCause.NO_SHOW]: "Neither player came.",
    [EndCause.STOPPED]: "Its tournament was stopped.",
    [EndCause.REMOVED]: "Both players were removed from the tournament.",
    [EndCause.OPERATOR]: "The server’s operator ended it.",
  };
  return `${causes[cause] ?? "It was not played to its end."} It counts for nobody.`;
}

/** The result, and how it came about. */
export function endingText(game: Game, { result, reason, cause }: Ending): [string, string] {
  const [rules, winner, plies] = [rulesOf(game), winnerOf(game), game.moves.length];
  if (winner) {
    const loser = game.yourSide === other(winner) ? "You" : nameAt(game, other(winner));
    const defeat = defeatsByCause[cause] ?? defeatsByReason[reason] ?? "lost";
    return [
      game.yourSide === winner ? "You win!" : `${nameAt(game, winner)} wins`,
      reason === Reason.LINE ? `${rules.k} in a row.` : `${loser} ${defeat}.`,
    ];
  }
  if (result === Result.VOID) return ["Called off", voidText(reason, cause)];
  if (result !== Result.DRAW) return ["The game is over", ""];
  if (reason !== Reason.FULL) return ["Draw", "By agreement."];
  // The stones are counted because an old game lacks the cause NO_LEGAL_MOVE.
  if (plies === rules.width * rules.height) return ["Draw", "The board is full."];
  return ["Draw", `${colourName(rules, sideOfPly(plies))} has no legal move.`];
}

/** The score of the game's series, if it has one. */
export function seriesText(game: Game): string | undefined {
  if (!game.score) return undefined;
  const { aWins: a, bWins: b, draws, goesOn } = game.score;
  const bestOf = game.settings?.bestOf;
  if (!bestOf || goesOn) {
    const wins = `${nameAt(game, Side.A)} ${a}, ${nameAt(game, Side.B)} ${b}`;
    return `${bestOf ? `Best of ${bestOf}` : "Series"}: ${wins}${draws ? `, drawn ${draws}` : ""}`;
  }
  const leader = a > b ? Side.A : Side.B;
  const tally = `${Math.max(a, b)}–${Math.min(a, b)}`;
  const who = game.yourSide === leader ? "You win" : `${nameAt(game, leader)} wins`;
  return a === b ? `The series is drawn, ${tally}.` : `${who} the series ${tally}.`;
}
