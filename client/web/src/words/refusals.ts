// Why the server has refused something, or has said goodbye, made from the codes of server.proto.
// Each table has an entry for every code, so that a new one is not forgotten. Those that the page
// itself rules out have a general one. The server's own English is never shown.
import {
  Cause,
  Closure,
  type Error as Refused,
  ErrorCode as Code,
  Foul,
  type Ruleset,
  type SeekClosed,
  Side,
} from "../protocol";
import { cellName, colourName, dateText, isolated, paragraph } from "../words";
import { locale, t } from "./language";

const general = t("That is not possible now.");
const outOfDate = t("This page is out of date. Reload it.");
const lost = t("The connection was lost.");
const busy = t("The computer is busy. Try again in a moment.");
const removed = t("An arbiter has removed you from that tournament.");
export const tooManyOffersText = t("That is enough offers. Send them, or tap one to remove it.");

export function durationText(time: bigint | number): string {
  const ms = Number(time);
  const units = [
    ["day", 86_400_000],
    ["hour", 3_600_000],
    ["minute", 60_000],
    ["second", 1000],
  ] as const;
  const [unit, size] = units.find(([, size]) => ms >= 2 * size) ?? ["millisecond", 1];
  const format = new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "long" });
  return format.format(Math.ceil(ms / size));
}

function withReason(text: string, words: string): string {
  return words ? paragraph(text, t("The reason: {words}", { words: isolated(words) })) : text;
}

/** Why a move is illegal. Without the rules its cell has no name. */
function moveText(code: Code, error: Refused, rules?: Ruleset): string {
  const size = Number(error.most);
  const [cell, earlier] = [error.cell, error.earlier].map(
    (each) => each && rules && cellName(each, rules),
  );
  const colour = rules ? colourName(rules, Side.A) : t("Black");
  const fouls: Partial<Record<Foul, string>> = {
    [Foul.OVERLINE]: t("Renju forbids {colour} an overline.", { colour }),
    [Foul.DOUBLE_FOUR]: t("Renju forbids {colour} a double four.", { colour }),
    [Foul.DOUBLE_THREE]: t("Renju forbids {colour} a double three.", { colour }),
  };
  const texts: Partial<Record<Code, string>> = {
    [Code.OFF_BOARD]: t("The cell is off the board."),
    [Code.OCCUPIED]: cell ? t("{cell} is taken.", { cell }) : t("The cell is taken."),
    [Code.COLUMN_FULL]: cell ? t("Column {cell} is full.", { cell }) : t("The column is full."),
    [Code.FORBIDDEN]: fouls[error.foul],
    [Code.OUTSIDE_SQUARE]:
      size > 1
        ? t("That stone must be in the central {size}×{size} square.", { size })
        : size
          ? t("That stone must be on the centre.")
          : undefined,
    [Code.REPEATED_OFFER]:
      !cell || !earlier
        ? undefined
        : cell === earlier
          ? t("{cell} has been offered already.", { cell })
          : t("{cell} repeats {earlier}: it makes the same position, mirrored or turned.", {
              cell,
              earlier,
            }),
    [Code.NOT_OFFERED]: t("The fifth stone must be one of the numbered offers."),
    [Code.GAME_OVER]: t("The game is already over."),
  };
  return texts[code] ?? t("The rules do not allow that move.");
}

function codeText(error: Refused, rules?: Ruleset): string {
  const { code, perAddress, untilUnixMs, retryAfterMs } = error;
  const [least, most] = [Number(error.least), Number(error.most)];
  const [name, date] = [isolated(error.name), dateText(untilUnixMs)];
  const illegal = moveText(code, error, rules);
  const wait = retryAfterMs
    ? t("Try again in {duration}.", { duration: durationText(retryAfterMs) })
    : t("Try again later.");
  const tooOften = paragraph(t("There have been too many tries."), wait);
  const texts: Record<Code, string> = {
    [Code.UNSPECIFIED]: general,
    [Code.PROTOCOL_VERSION]: outOfDate,
    [Code.UNKNOWN_REQUEST]: outOfDate,
    [Code.BAD_REQUEST]: t("The server cannot make sense of that."),
    [Code.BAD_FRAME]: outOfDate,
    [Code.FRAME_TOO_LARGE]: t("That is too large for this server."),
    [Code.HELLO_FIRST]: outOfDate,
    [Code.TIMED_OUT]: lost,
    [Code.SLOW_READER]: lost,
    [Code.SHUTTING_DOWN]: t("The server is stopping."),
    [Code.REPLACED]: t("You have signed in somewhere else."),
    [Code.SERVER_ERROR]: t("Something has gone wrong on the server."),
    [Code.KICKED]: withReason(t("The operator has disconnected you."), error.words),
    [Code.BANNED]: withReason(
      untilUnixMs
        ? t("You are banned from this server until {date}.", { date })
        : t("You are banned from this server."),
      error.words,
    ),
    [Code.DRAINING]: paragraph(t("The server is about to stop, and starts no new game."), wait),
    [Code.NEWER_CLIENT_NEEDED]: outOfDate,
    [Code.BAD_NAME]: t("A name has {least} to {most} letters, digits, _ or -.", { least, most }),
    [Code.NAME_TAKEN]: t("The name {name} is taken.", { name }),
    [Code.WRONG_TOKEN]: t("The name {name} is taken, and this is not its token.", { name }),
    [Code.NAME_NEEDED]: t("You need a name for that."),
    [Code.NO_SUCH_PLAYER]: error.name ? t("Nobody here is called {name}.", { name }) : general,
    [Code.REGISTRATION_CLOSED]: t(
      "This server takes no new names. Whoever runs it can give you a name and its token.",
    ),
    [Code.WRONG_KEY]: t("A new name needs this server’s key, which is missing or wrong."),
    [Code.MUTED]: untilUnixMs
      ? t("You are muted until {date}, so you cannot chat.", { date })
      : t("You are muted, so you cannot chat."),
    [Code.WRONG_PASSWORD]: t("That is not the password of {name}.", { name }),
    [Code.WRONG_LINK]: t("That sign-in link has been used, has expired or is mistyped."),
    [Code.BAD_RULESET]: t(
      "Those rules do not go together. Renju and Caro need five in a row without gravity, Renju has its own rules for what wins, and its opening rules need its own board.",
    ),
    [Code.BAD_CLOCK]: most
      ? t("The clock’s time must be from {shortest} to {longest}.", {
          shortest: durationText(least),
          longest: durationText(most),
        })
      : t("This server does not allow that clock."),
    [Code.NO_SUCH_SEEK]: t("That game is no longer on offer."),
    [Code.NO_SUCH_INVITATION]: t(
      "No invitation has that code. It may be mistyped, used or expired.",
    ),
    [Code.SELF_PLAY]: t("You cannot play against yourself."),
    [Code.NO_SUCH_GAME]: t("There is no such game."),
    [Code.NOT_YOUR_GAME]: general,
    [Code.GAME_OVER]: illegal,
    [Code.NOT_YOUR_TURN]: t("It is not your turn."),
    [Code.STALE_REVISION]: t("The board has changed since you chose that move."),
    [Code.OFF_BOARD]: illegal,
    [Code.OCCUPIED]: illegal,
    [Code.COLUMN_FULL]: illegal,
    [Code.FLOATING]: illegal,
    [Code.FORBIDDEN]: illegal,
    [Code.OUTSIDE_SQUARE]: illegal,
    [Code.CHOICE_NEEDED]: illegal,
    [Code.BAD_COUNT]: illegal,
    [Code.REPEATED_OFFER]: illegal,
    [Code.NOT_OFFERED]: illegal,
    [Code.NO_SUCH_OFFER]: t("That offer is no longer open."),
    [Code.NOT_ALLOWED]: general,
    [Code.OPPONENT_GONE]: error.name ? t("{name} has left.", { name }) : t("That game has closed."),
    [Code.RATE_LIMITED]: tooOften,
    [Code.SERVER_FULL]: paragraph(t("The server is full."), wait),
    [Code.TOO_MANY_CONNECTIONS]: t("There are too many connections from your address."),
    [Code.TOO_MANY_NAMES]: paragraph(
      t("There have been too many new names from your address."),
      wait,
    ),
    [Code.TOO_MANY_GAMES]: perAddress
      ? t(
          "Players at your address may play or seek {most, plural, one {# game} other {# games}} at once.",
          { most },
        )
      : t(
          "{name} has reached the limit of {most, plural, one {# game} other {# games}} at once, played or sought.",
          { name, most },
        ),
    [Code.TOO_MANY_SEEKS]: perAddress
      ? t(
          "Players at your address may seek {most, plural, one {# game} other {# games}} at once.",
          { most },
        )
      : t("You may seek {most, plural, one {# game} other {# games}} at once.", { most }),
    [Code.TOO_MANY_INVITATIONS]: t(
      "You may have {most, plural, one {# invitation} other {# invitations}} open at once.",
      { most },
    ),
    [Code.TOO_MANY_WATCHES]: t("You are watching as much at once as this server allows."),
    [Code.TOO_MUCH_CHAT]: t("You have sent too many messages and offers. Wait a moment."),
    [Code.TOO_MANY_WRONG_CODES]: tooOften,
    [Code.TOO_MANY_TOURNAMENTS]: t(
      "You may have {most, plural, one {# unfinished tournament} other {# unfinished tournaments}}.",
      { most },
    ),
    [Code.TOO_MUCH_STORED]: paragraph(
      t("Your address has stored as much as this server allows for now."),
      wait,
    ),
    [Code.TOO_MANY_GUESSES]: tooOften,
    [Code.TOO_MANY_CHALLENGES]: paragraph(
      t("You have challenged {name} too often.", { name }),
      wait,
    ),
    [Code.TOO_MANY_BLOCKS]: t(
      "You have blocked as many players as you may. Unblock somebody first.",
    ),
    [Code.TOO_MANY_REPORTS]: t("Too many reports are open. Wait for a moderator to close some."),
    [Code.NO_SUCH_TOURNAMENT]: t("There is no such tournament."),
    [Code.NO_SUCH_SEASON]: t("There is no such season."),
    [Code.NOT_ORGANISER]: t("That is for the tournament’s organiser or arbiters."),
    [Code.ENTRY_CLOSED]: t("That tournament takes no more entrants."),
    [Code.HOUSE_ABSENT]: t("The computer is not on this server just now."),
    [Code.HOUSE_BUSY]: busy,
    [Code.SUPERSEDED]: t("You have asked about another position."),
    [Code.BAD_PASSWORD]: t("A password has {least} to {most} characters.", { least, most }),
    [Code.NO_PASSWORDS_HERE]: general,
    [Code.NO_SUCH_DEVICE]: t("That has been done already."),
    [Code.UNWANTED]: error.name
      ? t("{name} does not take challenges or messages from you.", { name })
      : t("That player does not take challenges or messages from you."),
    [Code.DISQUALIFIED]: t("{name} has been disqualified, and may play only casual games.", {
      name,
    }),
    [Code.NOT_MODERATOR]: general,
    [Code.NO_SUCH_REPORT]: t("That report has been closed already."),
  };
  return texts[code] ?? general;
}

/** Nothing where the code's own text will do. */
function causeText(error: Refused, rules?: Ruleset): string | undefined {
  const { perAddress, ply } = error;
  const [least, most] = [Number(error.least), Number(error.most)];
  const [name, words] = [isolated(error.name), error.words && isolated(error.words)];
  const illegal = moveText(error.moveCode, error, rules);
  const isFull = error.code === Code.ENTRY_CLOSED;
  const texts: Record<Cause, string | undefined> = {
    [Cause.UNSPECIFIED]: undefined,
    [Cause.LOOKS_OFFICIAL]: t("That name looks like one of the server’s own."),
    [Cause.LOOKS_ALIKE]: t("That name looks too much like {name}.", { name }),
    [Cause.NO_RENAMING]: t("Only the server’s operator can change your name."),
    [Cause.WATCH_ONLY]: t("This server’s page is only for watching."),
    [Cause.NEW_TOKEN]: t("The operator has given your name a new token."),
    [Cause.DELETED]: t("Your account has been deleted."),
    [Cause.OFFLINE]: t("{name} is not here to read it.", { name }),
    [Cause.NAME_GONE]: undefined,
    [Cause.BOARD_SIZE]: t("Each side of the board must have {least} to {most} cells.", {
      least,
      most,
    }),
    [Cause.LINE_LENGTH]: t("On that board a line must have {least} to {most} cells.", {
      least,
      most,
    }),
    [Cause.TOO_FAST_FOR_HOUSE]: t(
      "The computer needs a clock that leaves it {duration} for every move of a long game. Choose a slower one.",
      { duration: durationText(least) },
    ),
    [Cause.TEXT_LENGTH]: t("The text must have 1 to {most} characters.", { most }),
    [Cause.NAMES]: t("This server takes no more new names."),
    [Cause.SLOW_GAMES]: perAddress
      ? t(
          "Players at your address may have {most, plural, one {# slow game} other {# slow games}} at once. Choose a shorter clock.",
          { most },
        )
      : t("This server has no room for another slow game. Choose a shorter clock."),
    [Cause.HOUSE_GAMES]: perAddress
      ? t(
          "Players at your address may have {most, plural, one {# game} other {# games}} against the computer. Finish one first.",
          { most },
        )
      : busy,
    [Cause.HOUSE_TIME]: t(
      "The computer cannot keep up with more fast games. Choose a slower clock.",
    ),
    [Cause.TOURNAMENTS]: perAddress
      ? t(
          "Your address may have {most, plural, one {# unfinished tournament} other {# unfinished tournaments}}.",
          { most },
        )
      : t("This server takes no more tournaments for now."),
    [Cause.TOO_FEW_ENTRANTS]: t("A tournament needs {least} entrants.", { least }),
    [Cause.TOO_MANY_ENTRANTS]: isFull
      ? t("That tournament is full.")
      : t("Such a tournament may have {most} entrants at most.", { most }),
    [Cause.TOO_MANY_FIXTURES]: isFull
      ? t("That tournament is full.")
      : t("That would be more than the {most} games that a tournament may have.", { most }),
    [Cause.STARTED]: t("That tournament has started, and you are not in it."),
    [Cause.TOURNAMENT_OVER]: t("That tournament is over, or there is none."),
    [Cause.REMOVED]: removed,
    [Cause.START_TIME]: t("The start must be in the future, and at most a year ahead."),
    [Cause.FORMAT]: t("That does not go with this tournament’s format."),
    [Cause.OVERTAKEN]: t("It is too late for that, since the next round has been paired."),
    [Cause.NOT_QUALIFIED]: t("That is only for the top {most} of an earlier tournament.", { most }),
    [Cause.OTHERS_SEASON]: t("That season is somebody else’s. Choose another name."),
    [Cause.SEASON_FULL]: t("That season is full. Start another."),
    [Cause.NOT_OVER]: t("That must wait until the game or the tournament is over."),
    [Cause.TOO_MANY_RULINGS]: t("That tournament has had as many rulings as it may."),
    [Cause.NO_BYE]: t("{name} is paired in that round, or there is no such round.", { name }),
    [Cause.IN_PLAY]: t(
      "The computer gives no advice on a position from a game that is being played.",
    ),
    [Cause.FINISHED]: t("In that position the game is over."),
    [Cause.ILLEGAL_MOVE]: !ply
      ? illegal
      : words
        ? paragraph(t("Move {ply}, “{words}”, is illegal.", { ply, words }), illegal)
        : paragraph(t("Move {ply} is illegal.", { ply }), illegal),
    [Cause.AFTER_FOUL]: t("The game is over before move {ply}, since move {foul} was forbidden.", {
      ply,
      foul: ply - 1,
    }),
    [Cause.OUT_OF_TURN]: t(
      "Move {ply}, “{words}”, is out of turn. The colours alternate, and nobody may pass.",
      { ply, words },
    ),
    [Cause.UNREADABLE]: ply
      ? words
        ? t("“{words}” cannot be read as move {ply}.", { words, ply })
        : t("Move {ply} cannot be read.", { ply })
      : words
        ? t("“{words}” cannot be read.", { words })
        : t("It cannot be read as a game."),
    [Cause.UNSUPPORTED]: words
      ? t("A game with “{words}” cannot be opened here.", { words })
      : t("It does not say which game it is, or that game cannot be opened here."),
    [Cause.NOT_TEXT]: t("It is not a text file."),
    [Cause.CUT_SHORT]: t("The game is cut short."),
    [Cause.TOO_LARGE]: t("The game is too large."),
    [Cause.NO_GAME]: t("There is no game in that file."),
    [Cause.SIGNED_OUT]: t("This device has been signed out."),
    [Cause.NO_PASSWORD]: t(
      "{name} has no password. Use a sign-in link from another device, or ask a moderator for one.",
      { name },
    ),
    [Cause.LAST_DEVICE]: undefined,
    [Cause.STILL_PLAYING]: t("You have a game in play. Finish it first."),
    [Cause.YOU_BLOCKED]: t("You have blocked {name}. Unblock them first.", { name }),
    [Cause.OPERATOR_ONLY]: t("Only the server’s operator can do that to {name}.", { name }),
    [Cause.LISTED]: undefined,
    [Cause.RATED]: undefined,
    [Cause.NOTHING_TO_DO]: t("That has been done already."),
  };
  return texts[error.cause];
}

/** For an `error` or a `goodbye`. With the game's rules it names cells and colours. */
export function refusalText(error: Refused, rules?: Ruleset): string {
  const { line } = error;
  const text = causeText(error, rules) ?? codeText(error, rules);
  return line ? paragraph(text, t("See line {line} of the file.", { line })) : text;
}

export function seekClosedText({ closure, cause, reason }: SeekClosed): string {
  if (closure !== Closure.DECLINED) return t("Nobody came to play in time.");
  const texts: Partial<Record<Cause, string>> = {
    [Cause.REMOVED]: removed,
    [Cause.NAME_GONE]: t("The name that you challenged is no longer in use."),
    [Cause.SLOW_GAMES]: t("The computer plays no slow games. Choose a shorter clock, or none."),
    [Cause.HOUSE_GAMES]: t(
      "The computer cannot take this game now. If you have others against it, finish one first.",
    ),
  };
  return texts[cause] ?? withReason(t("Your challenge was declined."), cause ? "" : reason);
}
