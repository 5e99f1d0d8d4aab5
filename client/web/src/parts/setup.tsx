// Choosing a game and its terms. Every form that starts one shares the last choice.
import type { JSX } from "preact";

import { Picture } from "../board/picture";
import {
  boardOf,
  boardRules,
  catalog,
  clocks,
  isSlow,
  isTimed,
  minutes,
  nameOf,
  openingOf,
  openingsFor,
  presetOf,
  rulesNamed,
  withRule,
} from "../catalog";
import { Stored } from "../model/stored";
import type { Terms } from "../model/waits";
import { type Cell, type Clock, type Ruleset, Side } from "../protocol";
import { RulesButton } from "../rules/button";
import { clockName, rulesTitle } from "../words";
import { t } from "../words/language";
import { titled } from "../words/titles";
import { Check, NumberField, Select } from "./fields";

const ownBoard: Ruleset = { width: 19, height: 19, k: 5 };
const noClock: Clock = {};

export const setup = new Stored("setup", {
  /** A game's name, or `custom`. It waits while the server does not offer it. */
  game: "",
  custom: ownBoard,
  /** It waits while the chosen game does not go with it. */
  opening: "",
  clock: noClock,
  ownClock: false,
  rated: true,
  first: "random",
  bestOf: 0,
  /** The computer's, in the last game against it. */
  level: "",
});

function offeredGames(): string[] {
  const { offered, presets } = catalog;
  return offered.length > 0 ? offered : [...presets.map(({ name }) => name), "custom"];
}

function chosenGame(): string {
  const games = offeredGames();
  const wishes = [setup.value.game, catalog.offered[0], "connect4"];
  return wishes.find((game) => game && games.includes(game)) ?? "custom";
}

/** The operator may offer a game with its opening rule, and then there is no other to choose. */
function offeredRules(): Ruleset {
  const game = chosenGame();
  return game === "custom" ? setup.value.custom : rulesNamed(game);
}

export function chosenRules(): Ruleset {
  const { opening } = setup.value;
  const rules = offeredRules();
  const isOpen = !openingOf(rules) && openingsFor(rules).includes(opening);
  return isOpen ? withRule(rules, opening) : rules;
}

/** Makes these the chosen rules, if they are on offer. */
export function chooseRules(rules: Ruleset): void {
  const names = [nameOf(rules), nameOf(boardOf(rules)), "custom"];
  const game = names.find((name) => offeredGames().includes(name));
  if (!game) return;
  setup.update({
    game,
    ...(game === "custom" && { custom: boardOf(rules) }),
    opening: openingOf(rules) ?? "",
  });
}

/** A slow one waits while only quick ones will do. */
export function chosenClock(quickOnly = false): Clock {
  const { clock } = setup.value;
  return quickOnly && isSlow(clock) ? noClock : clock;
}

export function chosenTerms(more: Omit<Terms, "$typeName"> = {}): Terms {
  return { ruleset: chosenRules(), clock: chosenClock(), ...more };
}

export function chosenSide(): Side {
  const { first } = setup.value;
  return first === "me" || (first === "random" && Math.random() < 0.5) ? Side.A : Side.B;
}

/** A corner of each game, as rows and columns in turn. */
const samples: Record<string, [Ruleset, string]> = {
  tictactoe: [{ width: 3, height: 3, k: 3 }, "11 00 02 20 10"],
  connect4: [{ width: 5, height: 5, k: 4, gravity: true }, "42 41 32 43 31 33 22 40"],
  gomoku: [{ width: 8, height: 8, k: 5 }, "33 34 44 22 43 53 55 42 25"],
  renju: [{ width: 8, height: 8, k: 5 }, "32 22 33 45 24 52 14 35"],
  caro: [{ width: 6, height: 6, k: 5, caro: true }, "22 23 33 11 32 42 14"],
  four: [{ width: 6, height: 6, k: 4 }, "22 32 23 21 33"],
  "gomoku-exact": [{ width: 8, height: 8, k: 5 }, "31 22 32 43 33 25 34 44 35"],
  custom: [{ width: 9, height: 9, k: 3 }, ""],
};

export function GameTiles(): JSX.Element {
  return (
    <fieldset class="tiles">
      <legend class="unseen">{t("Game")}</legend>
      {gameOptions().map(([name, title]) => {
        const boardName = name === "custom" ? name : nameOf(boardOf(rulesNamed(name)));
        const [rules, cells] = samples[boardName] ?? [rulesNamed(name), ""];
        const moves = cells
          .split(" ")
          .filter(Boolean)
          .map((cell): Cell => ({ row: Number(cell[0]), col: Number(cell[1]) }));
        return (
          <label key={name}>
            <input
              type="radio"
              name="game"
              class="unseen"
              checked={chosenGame() === name}
              onChange={() => setup.update({ game: name })}
            />
            <Picture
              rules={rules}
              moves={moves}
              forbidden={boardName === "renju" ? [{ row: 3, col: 4 }] : []}
            />
            <span>{title}</span>
          </label>
        );
      })}
    </fieldset>
  );
}

/** The presets that the games on offer are played on, or all of them if there is none. */
export function presetOptions(): [string, string][] {
  const offered = catalog.offered.flatMap((name) => presetOf(rulesNamed(name)) ?? []);
  const presets = offered.length > 0 ? [...new Set(offered)] : catalog.presets;
  return presets.map(({ name, title }) => [name, title]);
}

function gameOptions(): [string, string][] {
  return offeredGames().map((name) => [
    name,
    name === "custom" ? t("a game|Your own") : rulesTitle(rulesNamed(name)),
  ]);
}

const sizeLabels = { width: t("Columns"), height: t("Rows"), k: t("In a row") };
const ruleLabels = {
  gravity: t("Discs drop"),
  exact: t("Longer lines do not win"),
  renju: t("Renju’s fouls"),
  caro: t("Caro’s blocks"),
};

export function GameSelect(): JSX.Element {
  return (
    <Select
      label={t("Game")}
      value={chosenGame()}
      onSet={(game) => setup.update({ game })}
      options={gameOptions()}
    />
  );
}

/** Nothing, unless the chosen game is one's own. */
export function CustomBoard(): JSX.Element | null {
  const { custom } = setup.value;
  if (chosenGame() !== "custom") return null;
  const set = (part: Partial<Ruleset>) => setup.update({ custom: { ...custom, ...part } });
  return (
    <div class="fields">
      {(["width", "height", "k"] as const).map((size) => (
        <NumberField
          key={size}
          label={sizeLabels[size]}
          value={custom[size]}
          min={3}
          max={20}
          onSet={(value) => set({ [size]: value })}
        />
      ))}
      {boardRules.map((rule) => (
        <Check
          key={rule}
          label={ruleLabels[rule]}
          value={custom[rule] ?? false}
          onSet={(on) => set({ [rule]: on })}
        />
      ))}
    </div>
  );
}

export function AboutGame(): JSX.Element {
  const rules = chosenRules();
  return (
    <div class="about">
      {presetOf(rules)?.about ?? `${rulesTitle(rules)}${openingOf(rules) ? " ·" : ""}`}{" "}
      {titled(openingOf(rules) ?? "").about} <RulesButton rules={rules} />
    </div>
  );
}

function clockOption(clock: Clock): string[] {
  const name = clockName(clock);
  return [name, isTimed(clock) ? name : t("a clock|None")];
}

function SuggestedOpening({ rules }: { rules: Ruleset }): JSX.Element | null {
  const preset = presetOf(rules);
  const opening = preset?.openings.find((each) => each === preset.suggestedOpening);
  if (!opening || openingOf(rules)) return null;
  return (
    <p class="suggestion">
      <small>
        {t("Against a person, an opening rule makes {game} fair.", { game: preset?.title ?? "" })}
      </small>
      <button type="button" class="slim" onClick={() => setup.update({ opening })}>
        {t("Use {opening}", { opening: titled(opening).title })}
      </button>
    </p>
  );
}

type Shown = { withGame?: boolean; withFirst?: boolean; quickOnly?: boolean };

/** All but the game itself and who moves first, unless they are asked for. */
export function TermsFields({ withGame, withFirst, quickOnly }: Shown): JSX.Element {
  const { ownClock, first } = setup.value;
  const clock = chosenClock(quickOnly);
  const clockOptions = clocks.filter((each) => !quickOnly || !isSlow(each)).map(clockOption);
  const rules = chosenRules();
  const fixedOpening = openingOf(offeredRules());
  const openings = fixedOpening ? [fixedOpening] : ["", ...openingsFor(rules)];
  const [base, increment] = [(clock.baseMs ?? 0) / 60_000, (clock.incrementMs ?? 0) / 1000];
  const pickClock = (name: string) => {
    const listed = clocks.find((each) => clockName(each) === name);
    setup.update({ clock: listed ?? minutes(base || 15, increment), ownClock: !listed });
  };
  return (
    <>
      <div class="fields">
        {withGame && <GameSelect />}
        <Select
          label={t("Clock")}
          value={ownClock ? "own" : clockName(clock)}
          onSet={pickClock}
          options={[...clockOptions, ["own", t("Other…")]]}
        />
        {ownClock && (
          <NumberField
            label={t("Minutes")}
            value={base}
            min={0.25}
            max={1440}
            step={0.25}
            onSet={(value) => setup.update({ clock: minutes(value, increment) })}
          />
        )}
        {ownClock && (
          <NumberField
            label={t("Seconds added")}
            value={increment}
            min={0}
            max={600}
            onSet={(value) => setup.update({ clock: minutes(base, value) })}
          />
        )}
        <Select
          label={t("Opening")}
          wide={rules.renju}
          value={openingOf(rules) ?? ""}
          onSet={(name) => setup.update({ opening: name })}
          options={openings.map((name) => [name, name ? titled(name).title : t("an opening|Free")])}
        />
        {withFirst && (
          <Select
            label={t("First move")}
            value={first}
            onSet={(who) => setup.update({ first: who })}
            options={Object.entries({
              random: t("By lot"),
              me: t("the first move|Mine"),
              them: t("the first move|Theirs"),
            })}
          />
        )}
      </div>
      <CustomBoard />
      <SuggestedOpening rules={rules} />
    </>
  );
}

export function RatedCheck(): JSX.Element {
  return (
    <Check
      label={t("Rated")}
      value={setup.value.rated}
      onSet={(rated) => setup.update({ rated })}
    />
  );
}
