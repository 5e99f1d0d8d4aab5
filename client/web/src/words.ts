// The sentences that the page says, wherever it shows them.
import { dayMs, presetOf } from "./catalog";
import { type Game, Reason, Result, type Settings, Side } from "./protocol";
import type { Point, Rules, Someone, TimeControl } from "./shapes";

export type Look = "marks" | "discs" | "stones";

/** Caro is played with X and O, on squared paper. */
export function lookOf(rules: Rules): Look {
  if (rules.gravity) return "discs";
  return rules.k >= 5 && Math.min(rules.width, rules.height) >= 8 && !rules.caro
    ? "stones"
    : "marks";
}

const colours = {
  marks: ["X", "O"],
  discs: ["Red", "Yellow"],
  stones: ["Black", "White"],
} as const;

export function colourName(rules: Rules, side: Side): string {
  return colours[lookOf(rules)][side === Side.A ? 0 : 1];
}

/** The server and the house speak of X and O in every game. */
export function inColours(text: string, rules: Rules): string {
  return text.replace(/\b[XO]\b/g, (mark) => colourName(rules, mark === "X" ? Side.A : Side.B));
}

/** The colour of the stone at that index of the moves. */
export function sideOfPly(index: number): Side {
  return index % 2 === 0 ? Side.A : Side.B;
}

export function other(side: Side): Side {
  return side === Side.A ? Side.B : Side.A;
}

export function playerOf(game: Game, side: Side): Someone | undefined {
  return (side === Side.A ? game.a : game.b)?.player;
}

export function sideOf(name: string, game: Game): Side {
  return game.a?.player?.name === name ? Side.A : Side.B;
}

/** So that a right-to-left name leaves the words around it in their order. */
export function isolated(name = ""): string {
  return `\u2068${name}\u2069`;
}

export function nameAt(game: Game, side: Side): string {
  return isolated(playerOf(game, side)?.name);
}

export function sentence(text: string): string {
  const startsWithCell = /^[a-t]\d/.test(text);
  return (
    (startsWithCell ? text : text.charAt(0).toUpperCase() + text.slice(1)) +
    (/[.!?…]$/.test(text) ? "" : ".")
  );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function rulesTitle(rules: Rules): string {
  const board =
    presetOf(rules)?.title ??
    [
      `${rules.width}×${rules.height}`,
      `${rules.exact ? "exactly " : ""}${rules.k} in a row`,
      rules.gravity && "discs drop",
      rules.renju && "Renju",
      rules.caro && "Caro",
    ]
      .filter(Boolean)
      .join(", ");
  return board + (rules.pie ? ", pie rule" : "") + (rules.swap2 ? ", swap2" : "");
}

export function clockName({
  baseMs = 0,
  incrementMs = 0,
  perMoveMs = 0,
}: TimeControl = {}): string {
  if (perMoveMs >= dayMs) return `${counted(+(perMoveMs / dayMs).toFixed(2), "day")} a move`;
  if (perMoveMs >= 3_600_000) return `${+(perMoveMs / 3_600_000).toFixed(2)} h a move`;
  if (perMoveMs) return `${perMoveMs / 1000} s a move`;
  return baseMs ? `${+(baseMs / 60_000).toFixed(2)}+${incrementMs / 1000}` : "no clock";
}

export function termsText({ clock, rated }: { clock?: TimeControl; rated?: boolean }): string {
  return `${clockName(clock)} · ${rated ? "rated" : "casual"}`;
}

export function settingsText(settings: Settings | undefined): string {
  if (!settings?.ruleset) return "";
  const series = settings.bestOf ? ` · best of ${settings.bestOf}` : "";
  return `${rulesTitle(settings.ruleset)} · ${termsText(settings)}${series}`;
}

export function columnName(col: number, rules: Rules): string {
  return rules.gravity ? `${col + 1}` : String.fromCharCode("a".charCodeAt(0) + col);
}

export function cellName({ row = 0, col = 0 }: Point, rules: Rules): string {
  return columnName(col, rules) + (rules.gravity ? "" : `${rules.height - row}`);
}

export function moveName(cell: Point, rules: Rules): string {
  return (rules.gravity ? "column " : "") + cellName(cell, rules);
}

/** The reverse of `cellName`. With gravity it has no row. It may be off the board. */
export function cellNamed(name: string, rules: Rules): Point | undefined {
  if (rules.gravity) return /^\d\d?$/.test(name) ? { col: Number(name) - 1 } : undefined;
  if (!/^[a-z]\d\d?$/.test(name)) return undefined;
  return { row: rules.height - Number(name.slice(1)), col: name.charCodeAt(0) - "a".charCodeAt(0) };
}

/** Moves that follow `played` others: "Red column 4, Yellow column 3". */
export function lineText(line: Point[], played: number, rules: Rules): string {
  return line
    .map(
      (cell, index) => `${colourName(rules, sideOfPly(played + index))} ${moveName(cell, rules)}`,
    )
    .join(", ");
}

export function winnerOf({ ending }: Game): Side | undefined {
  if (ending?.result === Result.A) return Side.A;
  return ending?.result === Result.B ? Side.B : undefined;
}

const defeats: Partial<Record<Reason, string>> = {
  [Reason.RESIGN]: "resigned",
  [Reason.TIMEOUT]: "ran out of time",
  [Reason.ABANDONED]: "left the game",
  [Reason.ILLEGAL]: "made an illegal move",
  [Reason.CRASH]: "crashed",
  [Reason.PROTOCOL]: "broke the protocol",
};

/** The result, and how it came about. */
export function endingText(game: Game, rules: Rules): [string, string] {
  const { reason = Reason.UNSPECIFIED, result } = game.ending ?? {};
  const winner = winnerOf(game);
  if (winner) {
    const loser = game.yourSide === other(winner) ? "You" : nameAt(game, other(winner));
    return [
      game.yourSide === winner ? "You win!" : `${nameAt(game, winner)} wins`,
      reason === Reason.LINE ? `${rules.k} in a row.` : `${loser} ${defeats[reason] ?? "lost"}.`,
    ];
  }
  if (result === Result.VOID) {
    const cause =
      reason === Reason.ABANDONED ? "Both players left." : "It ended before both had moved.";
    return ["Called off", `${cause} It counts for nobody.`];
  }
  if (result !== Result.DRAW) return ["The game is over", ""];
  if (reason !== Reason.FULL) return ["Draw", "By agreement."];
  const stuck = game.moves.length < rules.width * rules.height;
  return ["Draw", stuck ? inColours("X has no legal move.", rules) : "The board is full."];
}

/** A question mark says that it rests on few games. */
export function ratingText(player: Someone | undefined): string {
  return typeof player?.rating === "number"
    ? `${Math.round(player.rating)}${player.provisional ? "?" : ""}`
    : "";
}

export function signed(change: number): string {
  return `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;
}

export function pointsText(points: number): string {
  const whole = Math.floor(points);
  return whole === points ? `${whole}` : `${whole || ""}½`;
}

export function timeText(ms: number, tenths = ms < 10_000): string {
  const seconds = Math.floor(ms / 1000);
  const two = (count: number) => `${Math.floor(count) % 60}`.padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  const minutes = hours ? `${hours}:${two(seconds / 60)}` : Math.floor(seconds / 60);
  return `${minutes}:${two(seconds)}${tenths ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

export function dateText(unixMs: bigint | number, withTime = true): string {
  return new Date(Number(unixMs)).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: withTime ? "short" : undefined,
  });
}
