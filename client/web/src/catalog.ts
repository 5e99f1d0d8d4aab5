// What the forms offer. Whether it is a legal game is for the server to say.
import { type Clock, type Ruleset, RulesetSchema, type Welcome } from "./protocol";
import { t } from "./words/language";
import { titled, titles } from "./words/titles";

export interface Preset {
  name: string;
  title: string;
  about?: string;
  rules: Ruleset;
  /** The opening rules that go with it, besides those that go with any game. */
  openings: string[];
  /** The one for a game between people, if any. */
  suggestedOpening: string;
}

/** As the server's latest welcome has them. No page is drawn before the first. */
export const catalog = {
  presets: [] as Preset[],
  openings: [] as string[],
  /** The names of the games that the operator offers, the default first. Empty for all. */
  offered: [] as string[],
};

export function learnCatalog({ presets, openingRules, site }: Welcome): void {
  const order = [...Object.keys(titles), ...presets.map(({ name }) => name)];
  catalog.presets = presets
    .flatMap(({ name, ruleset, openingRules, suggestedOpening }) => {
      const openings = openingRules.filter(fieldOf);
      if (!ruleset) return [];
      return { name, rules: boardOf(ruleset), openings, suggestedOpening, ...titled(name) };
    })
    .sort((one, next) => order.indexOf(one.name) - order.indexOf(next.name));
  catalog.openings = openingRules.filter(fieldOf);
  catalog.offered = site?.games.flatMap(({ ruleset }) => (ruleset ? nameOf(ruleset) : [])) ?? [];
}

/** The opening rules that go with that board. */
export function openingsFor(rules: Ruleset): string[] {
  return [...(presetOf(rules)?.openings ?? []), ...catalog.openings];
}

/** A rule is named for its field of `Ruleset`, which JavaScript spells in camel case. */
function fieldOf(rule: string): keyof Ruleset | undefined {
  return RulesetSchema.fields.find(({ name }) => name === rule)?.localName as keyof Ruleset;
}

export function withRule(rules: Ruleset, rule: string): Ruleset {
  const field = fieldOf(rule);
  return field ? { ...rules, [field]: true } : rules;
}

/** The name of the opening rule, if there is one. */
export function openingOf(rules: Ruleset): string | undefined {
  return openingsFor(rules).find((rule) => rules[fieldOf(rule) as keyof Ruleset]);
}

export const boardRules = ["gravity", "exact", "renju", "caro"] as const;

function spelledOut(rules: Ruleset): string {
  const size = `${rules.width}x${rules.height}x${rules.k}`;
  return [size, ...boardRules.filter((rule) => rules[rule])].join("+");
}

export function presetOf(rules: Ruleset): Preset | undefined {
  return catalog.presets.find((each) => spelledOut(each.rules) === spelledOut(rules));
}

/** As `--game` and the leaderboards' links take it. */
export function nameOf(rules: Ruleset): string {
  return [presetOf(rules)?.name ?? spelledOut(rules), openingOf(rules)].filter(Boolean).join("+");
}

/** The reverse of `nameOf`. Throws for what is no such name. */
export function rulesNamed(name: string): Ruleset {
  const [board = "", ...added] = name.split("+");
  const [, width, height, k] = (/^(\d\d?)x(\d\d?)x(\d\d?)$/.exec(board) ?? []).map(Number);
  const preset = catalog.presets.find((each) => each.name === board);
  const rules = width && height && k ? { width, height, k } : preset?.rules;
  const openings = [catalog, ...catalog.presets].flatMap((each) => each.openings);
  const known = [...boardRules, ...openings];
  if (rules && added.every((rule) => known.includes(rule))) return added.reduce(withRule, rules);
  throw new Error(t("“{name}” is not the name of a game.", { name }));
}

/** Without an opening rule, which plays no part in a position. */
export function boardOf({ width, height, k, gravity, exact, renju, caro }: Ruleset): Ruleset {
  return { width, height, k, gravity, exact, renju, caro };
}

export function minutes(base: number, increment: number): Clock {
  return { baseMs: Math.round(base * 60_000), incrementMs: Math.round(increment * 1000) };
}

export const dayMs = 86_400_000;
const usualClock = minutes(5, 3);
export const quickClocks = [minutes(1, 1), usualClock, minutes(10, 5)];
export const clocks: Clock[] = [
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

export function isTimed(clock: Clock | undefined): boolean {
  return Boolean(clock?.baseMs || clock?.perMoveMs);
}

/** Players come and go during such a game, and only the clock decides it. */
export function isSlow(clock: Clock | undefined): boolean {
  return (clock?.perMoveMs ?? 0) >= 3_600_000;
}
