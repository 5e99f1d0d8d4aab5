// What the forms offer. Whether it is a legal game is for the server to say.
import type { Rules, Someone, TimeControl } from "./shapes";

export interface Preset {
  name: string;
  title: string;
  about: string;
  rules: Rules;
}

const fifteen = { width: 15, height: 15, k: 5 };

export const tictactoe = { width: 3, height: 3, k: 3 };

export const presets: Preset[] = [
  { name: "tictactoe", title: "Tic-tac-toe", about: "Three in a row wins.", rules: tictactoe },
  {
    name: "connect4",
    title: "Connect Four",
    about: "Discs drop, and four in a row wins.",
    rules: { width: 7, height: 6, k: 4, gravity: true },
  },
  { name: "gomoku", title: "Gomoku", about: "Five or more in a row wins.", rules: fifteen },
  {
    name: "renju",
    title: "Renju",
    rules: { ...fifteen, renju: true },
    about: "Five in a row wins. Black may not make six, two fours or two open threes.",
  },
  {
    name: "caro",
    title: "Caro",
    rules: { ...fifteen, exact: true, caro: true },
    about: "Exactly five in a row wins, unless both ends are blocked.",
  },
  {
    name: "four",
    title: "Four in a row",
    about: "Play anywhere, and four in a row wins.",
    rules: { width: 7, height: 7, k: 4 },
  },
  {
    name: "gomoku-exact",
    title: "Exact Gomoku",
    about: "Exactly five in a row wins; six do not.",
    rules: { ...fifteen, exact: true },
  },
];

export const boardRules = ["gravity", "exact", "renju", "caro"] as const;

export function presetOf(rules: Rules): Preset | undefined {
  return presets.find(
    ({ rules: own }) =>
      own.width === rules.width &&
      own.height === rules.height &&
      own.k === rules.k &&
      boardRules.every((rule) => !own[rule] === !rules[rule]),
  );
}

/** As `--game` and the leaderboards' links take it. */
export function nameOf(rules: Rules): string {
  const board =
    presetOf(rules)?.name ??
    [`${rules.width}x${rules.height}x${rules.k}`, ...boardRules.filter((rule) => rules[rule])].join(
      "+",
    );
  return board + (rules.pie ? "+pie" : "") + (rules.swap2 ? "+swap2" : "");
}

/** The reverse of `nameOf`. */
export function rulesNamed(name: string): Rules | undefined {
  const [board = "", ...added] = name.split("+");
  const [, width, height, k] = (/^(\d\d?)x(\d\d?)x(\d\d?)$/.exec(board) ?? []).map(Number);
  const rules =
    width && height && k
      ? { width, height, k }
      : presets.find((each) => each.name === board)?.rules;
  const known: string[] = [...boardRules, "pie", "swap2"];
  if (!rules || !added.every((rule) => known.includes(rule))) return undefined;
  return { ...rules, ...Object.fromEntries(added.map((rule) => [rule, true])) };
}

/** Without an opening rule, which plays no part in a position. */
export function boardOf({ width, height, k, gravity, exact, renju, caro }: Rules): Rules {
  return { width, height, k, gravity, exact, renju, caro };
}

export function minutes(base: number, increment: number): TimeControl {
  return { baseMs: Math.round(base * 60_000), incrementMs: Math.round(increment * 1000) };
}

export const dayMs = 86_400_000;
export const usualClock = minutes(5, 3);
export const quickClocks = [minutes(1, 1), usualClock, minutes(10, 5)];
export const clocks: TimeControl[] = [
  {},
  minutes(1, 1),
  minutes(3, 2),
  usualClock,
  minutes(10, 5),
  minutes(30, 10),
  { perMoveMs: 10_000 },
  { perMoveMs: 30_000 },
  ...[1, 3, 7, 14].map((days) => ({ perMoveMs: days * dayMs })),
];

/** Players come and go during such a game, and only the clock decides it. */
export function isSlow(clock: TimeControl | undefined): boolean {
  return (clock?.perMoveMs ?? 0) >= 3_600_000;
}

export function isHouseName(name = ""): boolean {
  return name.startsWith("computer-");
}

export function isHouse(player: Someone | undefined): boolean {
  return player?.bot === true && isHouseName(player.name);
}

/** For a house that is too old to describe them. */
export const namedLevels: Record<string, string> = {
  random: "plays anywhere",
  easy: "makes mistakes",
  classic: "wins or blocks",
  hard: "looks ahead",
  max: "plays its best",
};
