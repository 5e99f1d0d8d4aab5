// The names of things, wherever the page shows them.
import { dayMs, openingOf, presetOf } from "../catalog";
import { playerOf } from "../model/game";
import {
  type Cell,
  type Clock,
  type Game,
  type Player,
  type Ruleset,
  type Settings,
  Side,
} from "../protocol";
import { language, locale, t } from "./language";
import { titled } from "./titles";

export type Look = "marks" | "discs" | "stones";

/** Caro is played with X and O, on squared paper. */
export function lookOf(rules: Ruleset): Look {
  if (rules.gravity) return "discs";
  return rules.k >= 5 && Math.min(rules.width, rules.height) >= 8 && !rules.caro
    ? "stones"
    : "marks";
}

const colours = {
  marks: ["X", "O"],
  discs: [t("Red"), t("Yellow")],
  stones: [t("Black"), t("White")],
} as const;

export function colourName(rules: Ruleset, side: Side): string {
  return colours[lookOf(rules)][side === Side.A ? 0 : 1];
}

/** So that a right-to-left name leaves the words around it in their order. */
export function isolated(name = ""): string {
  return `\u2068${name}\u2069`;
}

export function nameAt(game: Game, side: Side): string {
  return isolated(playerOf(game, side)?.name);
}

/** Chinese and Japanese put no space after a full stop. */
export function paragraph(...sentences: (string | false | undefined)[]): string {
  return sentences.filter(Boolean).join(/^(ja|zh)/.test(language) ? "" : " ");
}

/** With the language's commas, and no "and". */
export function listed(items: string[]): string {
  return items.join(t("between the items of a list|, "));
}

export function rulesTitle(rules: Ruleset): string {
  const { width, height, k } = rules;
  const board =
    presetOf(rules)?.title ??
    [
      `${width}×${height}`,
      rules.exact ? t("exactly {k} in a row", { k }) : t("{k} in a row", { k }),
      rules.gravity ? t("discs drop") : [],
      rules.renju ? t("Renju") : [],
      rules.caro ? t("Caro") : [],
    ].flat();
  const opening = openingOf(rules);
  return listed([board, opening ? titled(opening).inSentence : []].flat());
}

export function clockName({ baseMs = 0, incrementMs = 0, perMoveMs = 0 }: Clock = {}): string {
  const inUnits = (unitMs: number) => +(perMoveMs / unitMs).toFixed(2);
  if (perMoveMs >= dayMs)
    return t("{days, plural, one {# day} other {# days}} a move", { days: inUnits(dayMs) });
  if (perMoveMs >= 3_600_000) return t("{hours, number} h a move", { hours: inUnits(3_600_000) });
  if (perMoveMs) return t("{seconds, number} s a move", { seconds: inUnits(1000) });
  const parts = [+(baseMs / 60_000).toFixed(2), incrementMs / 1000];
  return baseMs ? parts.map((part) => part.toLocaleString(locale)).join("+") : t("no clock");
}

export function termsText({ clock, rated }: { clock?: Clock; rated?: boolean }): string {
  return `${clockName(clock)} · ${rated ? t("rated") : t("casual")}`;
}

export function settingsText(settings: Settings | undefined): string {
  if (!settings?.ruleset) return "";
  const series = settings.bestOf ? [t("best of {games}", { games: settings.bestOf })] : [];
  return [rulesTitle(settings.ruleset), termsText(settings), ...series].join(" · ");
}

export function columnName(col: number, rules: Ruleset): string {
  return rules.gravity ? `${col + 1}` : String.fromCharCode("a".charCodeAt(0) + col);
}

export function cellName({ row = 0, col = 0 }: Cell, rules: Ruleset): string {
  return columnName(col, rules) + (rules.gravity ? "" : `${rules.height - row}`);
}

export function moveName(cell: Cell, rules: Ruleset): string {
  const name = cellName(cell, rules);
  return rules.gravity ? t("column {name}", { name }) : name;
}

/** The reverse of `cellName`. With gravity it has no row. It may be off the board. */
export function cellNamed(name: string, rules: Ruleset): Cell | undefined {
  if (rules.gravity) return /^\d\d?$/.test(name) ? { col: Number(name) - 1 } : undefined;
  if (!/^[a-z]\d\d?$/.test(name)) return undefined;
  return { row: rules.height - Number(name.slice(1)), col: name.charCodeAt(0) - "a".charCodeAt(0) };
}

/** A question mark says that it rests on few games. */
export function ratingText(player: Player | undefined): string {
  return player?.rating !== undefined
    ? `${Math.round(player.rating)}${player.provisional ? "?" : ""}`
    : "";
}

/** Of a bot in a ladder. */
export function versionText(number: number): string {
  return t("a bot’s version, by its number|v{number}", { number });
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
  if (hours >= 24)
    return t("{days} d {hours} h", { days: Math.floor(hours / 24), hours: hours % 24 });
  const minutes = hours ? `${hours}:${two(seconds / 60)}` : Math.floor(seconds / 60);
  return `${minutes}:${two(seconds)}${tenths ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

export function dateText(unixMs: bigint | number, withTime = true): string {
  return new Date(Number(unixMs)).toLocaleString(locale, {
    dateStyle: "medium",
    timeStyle: withTime ? "short" : undefined,
  });
}
