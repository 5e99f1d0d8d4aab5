// Why the server has refused something, or has said goodbye, made from the codes of server.proto.
// Each table has whole sentences for every code, and the entry for UNSPECIFIED also serves a code
// from a later version. The server's own English is never shown.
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
import { cellName, colourName, counted, isolated, untilText } from "../words";

const busy = "The computer is busy. Try again in a moment.";
const notNow = "That is not possible now.";
export const tooManyOffersText = "That is enough offers. Send them, or tap one to remove it.";
const misunderstood = "The server did not understand this page. Reload it, and try again.";

function duration(time: bigint | number): string {
  const ms = Number(time);
  const units = [
    ["day", 86_400_000],
    ["hour", 3_600_000],
    ["minute", 60_000],
    ["second", 1000],
  ] as const;
  const [unit, size] = units.find(([, size]) => ms >= 2 * size) ?? ["millisecond", 1];
  const format = new Intl.NumberFormat("en-GB", { style: "unit", unit, unitDisplay: "long" });
  return format.format(Math.ceil(ms / size));
}

/** Why a move is illegal. Without the rules its cell has no name. */
function moveText(code: Code, error: Refused, rules?: Ruleset): string {
  const { foul, least, most } = error;
  const [name, earlier] = [error.cell, error.earlier].map(
    (cell) => cell && rules && cellName(cell, rules),
  );
  const first = rules ? colourName(rules, Side.A) : "the first player";
  const fouls: Record<Foul, string> = {
    [Foul.UNSPECIFIED]: `Renju forbids ${first} that move.`,
    [Foul.OVERLINE]: `Renju forbids ${first} an overline.`,
    [Foul.DOUBLE_FOUR]: `Renju forbids ${first} a double four.`,
    [Foul.DOUBLE_THREE]: `Renju forbids ${first} a double three.`,
  };
  const texts: Partial<Record<Code, string>> = {
    [Code.OFF_BOARD]: "The cell is off the board.",
    [Code.OCCUPIED]: name ? `${name} is taken.` : "The cell is taken.",
    [Code.COLUMN_FULL]: name ? `Column ${name} is full.` : "The column is full.",
    [Code.FLOATING]: "A disc would fall past that cell.",
    [Code.FORBIDDEN]: fouls[foul] ?? fouls[Foul.UNSPECIFIED],
    [Code.OUTSIDE_SQUARE]: !most
      ? "That stone must be nearer the centre."
      : most > 1
        ? `That stone must be in the central ${most}×${most} square.`
        : "That stone must be on the centre.",
    [Code.CHOICE_NEEDED]: "The opening needs a choice here, before any stone is played.",
    [Code.BAD_COUNT]: `The number of offers must be from ${least} to ${most}.`,
    [Code.REPEATED_OFFER]:
      !name || !earlier
        ? "That repeats an earlier offer."
        : name === earlier
          ? `${name} has been offered already.`
          : `${name} repeats ${earlier}: it makes the same position, mirrored or turned.`,
    [Code.NOT_OFFERED]: "The fifth stone must be one of the numbered offers.",
    [Code.GAME_OVER]: "The game is already over.",
  };
  return texts[code] ?? "The rules do not allow that move.";
}

function codeText(error: Refused, rules?: Ruleset): string {
  const { code, least, most, perAddress } = error;
  const [name, words] = [isolated(error.name), isolated(error.words)];
  const illegal = moveText(code, error, rules);
  const [until, wait] = [untilText(error.untilUnixMs), duration(error.retryAfterMs)];
  const texts: Record<Code, string> = {
    [Code.UNSPECIFIED]: "The server has refused that.",
    [Code.PROTOCOL_VERSION]: "This page is out of date. Reload it.",
    [Code.UNKNOWN_REQUEST]: misunderstood,
    [Code.BAD_REQUEST]: "The server cannot make sense of that.",
    [Code.BAD_FRAME]: misunderstood,
    [Code.FRAME_TOO_LARGE]: "That is too large for this server.",
    [Code.HELLO_FIRST]: misunderstood,
    [Code.TIMED_OUT]: "The connection was lost.",
    [Code.SLOW_READER]: "The connection is too slow.",
    [Code.SHUTTING_DOWN]: "The server is stopping.",
    [Code.REPLACED]: "You have signed in somewhere else.",
    [Code.SERVER_ERROR]: "Something has gone wrong on the server.",
    [Code.KICKED]: error.words
      ? `The operator has disconnected you: ${words}`
      : "The operator has disconnected you.",
    [Code.BANNED]: error.words
      ? `You are banned from this server${until}: ${words}`
      : `You are banned from this server${until}.`,
    [Code.DRAINING]: "The server is about to stop, and starts no new game. Try again in a while.",
    [Code.NEWER_CLIENT_NEEDED]: "This page is out of date. Reload it.",
    [Code.BAD_NAME]: `A name has ${least} to ${most} letters, digits, _ or -.`,
    [Code.NAME_TAKEN]: `The name ${name} is taken.`,
    [Code.WRONG_TOKEN]: `The name ${name} is taken, and this is not its token.`,
    [Code.NAME_NEEDED]: "You need a name for that.",
    [Code.NO_SUCH_PLAYER]: error.name ? `Nobody here is called ${name}.` : "They are not there.",
    [Code.REGISTRATION_CLOSED]:
      "This server takes no new names. Ask its operator for a name and its token.",
    [Code.WRONG_KEY]: "A new name needs this server’s key, which is missing or wrong.",
    [Code.MUTED]: `You are muted${until}, so you cannot chat.`,
    [Code.WRONG_PASSWORD]: error.name
      ? `That is not the password of ${name}.`
      : "That is not your password.",
    [Code.WRONG_LINK]:
      "That sign-in link has been used, has expired or is mistyped. Get a new one.",
    [Code.BAD_RULESET]:
      "Those rules do not go together. Renju and Caro need five in a row without gravity, Renju has its own rules for what wins, and its opening rules need its own board.",
    [Code.BAD_CLOCK]: most
      ? `The clock’s time must be from ${duration(least)} to ${duration(most)}.`
      : "This server does not allow that clock.",
    [Code.NO_SUCH_SEEK]: "That game is no longer on offer.",
    [Code.NO_SUCH_INVITATION]: "No invitation has that code. It may be mistyped, used or expired.",
    [Code.SELF_PLAY]: "You cannot play against yourself.",
    [Code.NO_SUCH_GAME]: "There is no such game.",
    [Code.NOT_YOUR_GAME]: "You are not playing in that game.",
    [Code.GAME_OVER]: illegal,
    [Code.NOT_YOUR_TURN]: "It is not your turn.",
    [Code.STALE_REVISION]: "The board has changed since you chose that move.",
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
    [Code.NO_SUCH_OFFER]: "That offer is no longer open.",
    [Code.NOT_ALLOWED]: notNow,
    [Code.OPPONENT_GONE]: error.name ? `${name} has left.` : "That game has closed.",
    [Code.RATE_LIMITED]: "There have been too many requests. Wait a moment.",
    [Code.SERVER_FULL]: "The server is full. Try again later.",
    [Code.TOO_MANY_CONNECTIONS]: "There are too many connections from your address.",
    [Code.TOO_MANY_NAMES]:
      "There have been too many new names from your address. Use one that you have, or try again later.",
    [Code.TOO_MANY_GAMES]: perAddress
      ? `Players at your address may play or seek ${counted(Number(most), "game")} at once.`
      : `${name} has reached the limit of ${counted(Number(most), "game")} at once, played or sought.`,
    [Code.TOO_MANY_SEEKS]: perAddress
      ? `Players at your address may seek ${counted(Number(most), "game")} at once.`
      : `You may seek ${counted(Number(most), "game")} at once.`,
    [Code.TOO_MANY_INVITATIONS]: `You may have ${counted(Number(most), "invitation")} open at once.`,
    [Code.TOO_MANY_WATCHES]: "You are watching as much at once as this server allows.",
    [Code.TOO_MUCH_CHAT]: "You have sent too many messages and offers. Wait a moment.",
    [Code.TOO_MANY_WRONG_CODES]: "You have tried too many wrong codes. Wait a moment.",
    [Code.TOO_MANY_TOURNAMENTS]: `You may have ${counted(Number(most), "unfinished tournament")}.`,
    [Code.TOO_MUCH_STORED]: `Your address has stored as much as this server allows for now. Try again in ${wait}.`,
    [Code.TOO_MANY_GUESSES]: `There have been too many tries. Try again in ${error.retryAfterMs ? wait : "a while"}.`,
    [Code.TOO_MANY_CHALLENGES]: `You have challenged ${name} too often. Try again in ${wait}.`,
    [Code.TOO_MANY_BLOCKS]: `You may block ${counted(Number(most), "player")}. Unblock somebody first.`,
    [Code.TOO_MANY_REPORTS]:
      most && !perAddress
        ? `You may have ${counted(Number(most), "report")} open at once. Wait for a moderator to close one.`
        : "Too many reports are open. Wait for a moderator to close some.",
    [Code.NO_SUCH_TOURNAMENT]: "There is no such tournament.",
    [Code.NOT_ORGANISER]: "Only the tournament’s organiser can do that.",
    [Code.ENTRY_CLOSED]: "That tournament takes no more entrants.",
    [Code.HOUSE_ABSENT]: "The computer is not on this server just now.",
    [Code.HOUSE_BUSY]: busy,
    [Code.SUPERSEDED]: "You have asked about another position.",
    [Code.BAD_PASSWORD]: `A password has ${least} to ${most} characters.`,
    [Code.NO_PASSWORDS_HERE]:
      "Passwords need an encrypted connection to a server that keeps its names. Use a sign-in link.",
    [Code.NO_SUCH_DEVICE]: "That device has been signed out already.",
    [Code.UNWANTED]: `${error.name ? name : "That player"} does not take challenges or messages from you.`,
    [Code.DISQUALIFIED]: `${name} has been disqualified, and may play only casual games.`,
    [Code.NOT_MODERATOR]: "Only this server’s moderators can do that.",
    [Code.NO_SUCH_REPORT]: "That report has been closed already.",
  };
  return texts[code] ?? texts[Code.UNSPECIFIED];
}

function causeText(error: Refused, rules?: Ruleset): string | undefined {
  const { least, most, perAddress, ply } = error;
  const [name, words] = [isolated(error.name), error.words && `“${isolated(error.words)}”`];
  const illegal = moveText(error.moveCode, error, rules);
  const isFull = error.code === Code.ENTRY_CLOSED;
  const texts: Record<Cause, string | undefined> = {
    [Cause.UNSPECIFIED]: undefined,
    [Cause.LOOKS_OFFICIAL]: "That name looks like one of the server's own.",
    // The name ends the sentence, so it cannot disturb the order of the words.
    [Cause.LOOKS_ALIKE]: `That name looks too much like ${error.name}.`,
    [Cause.NO_RENAMING]: "Only the server’s operator can change your name.",
    [Cause.WATCH_ONLY]: "This server’s page is only for watching.",
    [Cause.NEW_TOKEN]: "The operator has given your name a new token.",
    [Cause.DELETED]: "Your account has been deleted.",
    [Cause.OFFLINE]: `${name} is not here to read it.`,
    [Cause.NAME_GONE]: undefined,
    [Cause.BOARD_SIZE]: `Each side of the board must have ${least} to ${most} cells.`,
    [Cause.LINE_LENGTH]: `On that board a line needs at least ${least} cells, and can have no more than ${most}.`,
    [Cause.TOO_FAST_FOR_HOUSE]: `The computer needs a clock that leaves it ${duration(least)} for every move of a long game. Choose a slower one.`,
    [Cause.TEXT_LENGTH]: `The text must have 1 to ${most} characters.`,
    [Cause.NAMES]: "This server takes no more new names.",
    [Cause.SLOW_GAMES]: perAddress
      ? `Players at your address may have ${counted(Number(most), "slow game")} at once. Choose a shorter clock.`
      : "This server has no room for another slow game. Choose a shorter clock.",
    [Cause.HOUSE_GAMES]: perAddress
      ? `Players at your address may have ${counted(Number(most), "game")} against the computer. Finish one first.`
      : busy,
    [Cause.HOUSE_TIME]: perAddress
      ? "The computer cannot keep up with more fast games from your address. Choose a slower clock."
      : "The computer cannot keep up with more fast games. Choose a slower clock.",
    [Cause.TOURNAMENTS]: perAddress
      ? `Your address may have ${counted(Number(most), "unfinished tournament")}.`
      : "This server takes no more tournaments for now.",
    [Cause.TOO_FEW_ENTRANTS]: `A tournament needs ${least} entrants.`,
    [Cause.TOO_MANY_ENTRANTS]: isFull
      ? `That tournament is full, with ${most} entrants.`
      : `Such a tournament may have ${most} entrants at most.`,
    [Cause.TOO_MANY_FIXTURES]: isFull
      ? `That tournament is full, since it may have ${most} games at most.`
      : `That would be more than the ${most} games that a tournament may have.`,
    [Cause.STARTED]: "That tournament has started, and you are not in it.",
    [Cause.TOURNAMENT_OVER]: "That tournament is over, or there is none.",
    [Cause.REMOVED]: "The organiser has removed you from that tournament.",
    [Cause.IN_PLAY]: "The computer gives no advice on a position from a game that is being played.",
    [Cause.FINISHED]: "In that position the game is over.",
    [Cause.ILLEGAL_MOVE]: !ply
      ? illegal
      : words
        ? `Move ${ply}, ${words}, is illegal. ${illegal}`
        : `Move ${ply} is illegal. ${illegal}`,
    [Cause.AFTER_FOUL]: `The game is over before move ${ply}, since move ${ply - 1} was forbidden.`,
    [Cause.OUT_OF_TURN]: `Move ${ply}, ${words}, is out of turn. The colours alternate, and nobody may pass.`,
    [Cause.UNREADABLE]: ply
      ? words
        ? `${words} cannot be read as move ${ply}.`
        : `Move ${ply} cannot be read.`
      : words
        ? `${words} cannot be read.`
        : "It cannot be read as a game.",
    [Cause.UNSUPPORTED]: words
      ? `A game with ${words} cannot be opened here.`
      : "It does not say which game it is, or that game cannot be opened here.",
    [Cause.NOT_TEXT]: "It is not a text file.",
    [Cause.CUT_SHORT]: "The game is cut short.",
    [Cause.TOO_LARGE]: "The game is too large.",
    [Cause.NO_GAME]: "There is no game in that file.",
    [Cause.SIGNED_OUT]: "This device has been signed out.",
    [Cause.NO_PASSWORD]: `${name} has no password. Use a sign-in link from another device, or ask a moderator for one.`,
    [Cause.LAST_DEVICE]:
      "Without this device, nobody could sign in as you. Set a password or add another device first.",
    [Cause.STILL_PLAYING]: "You have a game in play. Finish it first.",
    [Cause.YOU_BLOCKED]: `You have blocked ${name}. Unblock them first.`,
    [Cause.OPERATOR_ONLY]: `Only the server’s operator can do that to ${name}.`,
    [Cause.LISTED]:
      "Only moderators may open a tournament to all here. Make one that is entered by its link.",
    [Cause.RATED]: "Only moderators may make a rated tournament here. Make a casual one.",
    [Cause.NOTHING_TO_DO]: "That has been done already.",
  };
  return texts[error.cause];
}

/** For an `error` or a `goodbye`. With the game's rules it names cells and colours. */
export function refusalText(error: Refused, rules?: Ruleset): string {
  const text = causeText(error, rules) ?? codeText(error, rules);
  return error.line ? `Line ${error.line}: ${text}` : text;
}

export function seekClosedText({ closure, cause, reason }: SeekClosed): string {
  if (closure !== Closure.DECLINED) return "Nobody came to play in time.";
  if (!cause && reason) return `Your challenge was declined: ${isolated(reason)}`;
  const texts: Partial<Record<Cause, string>> = {
    [Cause.REMOVED]: "The organiser has removed you from that tournament.",
    [Cause.NAME_GONE]: "The name that you challenged is no longer in use.",
    [Cause.SLOW_GAMES]: "The computer plays no slow games. Choose a shorter clock, or none.",
    [Cause.HOUSE_GAMES]:
      "The computer cannot take this game now. If you have others against it, finish one first.",
  };
  return texts[cause] ?? "Your challenge was declined.";
}
