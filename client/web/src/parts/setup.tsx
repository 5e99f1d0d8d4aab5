// Choosing a game and its terms. Every form that starts one shares the last choice.
import type { JSX } from "preact";

import { Picture } from "../board/picture";
import { boardOf, boardRules, clocks, minutes, presetOf, presets } from "../catalog";
import { Stored } from "../model/stored";
import type { Terms } from "../model/waits";
import { Side } from "../protocol";
import type { Point, Rules, TimeControl } from "../shapes";
import { clockName, rulesTitle, sentence } from "../words";
import { Check, NumberField, Select } from "./fields";

interface Setup {
  /** A preset's name, or `custom`. */
  game: string;
  custom: Rules;
  opening: string;
  clock: TimeControl;
  ownClock: boolean;
  rated: boolean;
  first: string;
  bestOf: number;
  /** The computer's, in the last game against it. */
  level: string;
}

export const setup = new Stored<Setup>("setup", {
  game: "connect4",
  custom: { width: 19, height: 19, k: 5 },
  opening: "",
  clock: {},
  ownClock: false,
  rated: true,
  first: "random",
  bestOf: 0,
  level: "",
});

export function chosenRules(): Rules {
  const { game, custom, opening } = setup.value;
  return {
    ...(presets.find(({ name }) => name === game)?.rules ?? custom),
    pie: opening === "pie",
    swap2: opening === "swap2",
  };
}

/** Makes these the chosen rules. */
export function chooseRules(rules: Rules): void {
  const preset = presetOf(rules);
  setup.update({
    ...(preset ? { game: preset.name } : { game: "custom", custom: boardOf(rules) }),
    opening: rules.pie ? "pie" : rules.swap2 ? "swap2" : "",
  });
}

export function chosenTerms(
  more: { clock?: TimeControl; rated?: boolean; graceMs?: number; bestOf?: number } = {},
): Terms {
  return { ruleset: chosenRules(), clock: setup.value.clock, ...more };
}

export function chosenSide(): Side {
  const { first } = setup.value;
  return first === "me" || (first === "random" && Math.random() < 0.5) ? Side.A : Side.B;
}

/** A corner of each game, as rows and columns in turn. */
const samples: Record<string, [Rules, string]> = {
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
      <legend class="unseen">Game</legend>
      {[...presets, { name: "custom", title: "Your own" }].map(({ name, title }) => {
        const [rules, cells] = samples[name] ?? [chosenRules(), ""];
        const moves = cells
          .split(" ")
          .filter(Boolean)
          .map((cell): Point => ({ row: Number(cell[0]), col: Number(cell[1]) }));
        return (
          <label key={name}>
            <input
              type="radio"
              name="game"
              class="unseen"
              checked={setup.value.game === name}
              onChange={() => setup.update({ game: name })}
            />
            <Picture
              rules={rules}
              moves={moves}
              forbidden={name === "renju" ? [{ row: 3, col: 4 }] : []}
            />
            <span>{title}</span>
          </label>
        );
      })}
    </fieldset>
  );
}

export const presetOptions = presets.map(({ name, title }): [string, string] => [name, title]);

const ruleLabels = {
  gravity: "Discs drop",
  exact: "Longer lines do not win",
  renju: "Renju’s fouls",
  caro: "Caro’s blocks",
};

export function GameSelect(): JSX.Element {
  return (
    <Select
      label="Game"
      value={setup.value.game}
      onPick={(game) => setup.update({ game })}
      options={[...presetOptions, ["custom", "Your own"]]}
    />
  );
}

/** Nothing, unless the chosen game is one's own. */
export function CustomBoard(): JSX.Element | null {
  const { game, custom } = setup.value;
  if (game !== "custom") return null;
  const set = (part: Partial<Rules>) => setup.update({ custom: { ...custom, ...part } });
  return (
    <div class="fields">
      <NumberField
        label="Columns"
        value={custom.width}
        least={3}
        most={20}
        onSet={(width) => set({ width })}
      />
      <NumberField
        label="Rows"
        value={custom.height}
        least={3}
        most={20}
        onSet={(height) => set({ height })}
      />
      <NumberField
        label="In a row"
        value={custom.k}
        least={3}
        most={20}
        onSet={(k) => set({ k })}
      />
      {boardRules.map((rule) => (
        <Check
          key={rule}
          label={ruleLabels[rule]}
          checked={custom[rule] ?? false}
          onSet={(on) => set({ [rule]: on })}
        />
      ))}
    </div>
  );
}

const openings: Record<string, string> = {
  pie: "One player places the first piece, and the other may take it over.",
  swap2: "One player places three pieces, and the other chooses a colour or adds two more.",
};

export function AboutGame(): JSX.Element {
  const rules = chosenRules();
  return (
    <p class="about">
      {presetOf(rules)?.about ?? sentence(rulesTitle(rules))} {openings[setup.value.opening]}
    </p>
  );
}

/** All but the game itself, unless `withGame`. */
export function TermsFields({
  withGame,
  withFirst,
}: {
  withGame?: boolean;
  withFirst?: boolean;
}): JSX.Element {
  const { opening, clock, ownClock, first } = setup.value;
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
          label="Clock"
          value={ownClock ? "own" : clockName(clock)}
          onPick={pickClock}
          options={[
            ...clocks.map((each): [string, string] => [
              clockName(each),
              clockName(each).replace("no clock", "None"),
            ]),
            ["own", "Other…"],
          ]}
        />
        {ownClock && (
          <NumberField
            label="Minutes"
            value={base}
            least={0.25}
            most={1440}
            step={0.25}
            onSet={(value) => setup.update({ clock: minutes(value, increment) })}
          />
        )}
        {ownClock && (
          <NumberField
            label="Seconds added"
            value={increment}
            least={0}
            most={600}
            onSet={(value) => setup.update({ clock: minutes(base, value) })}
          />
        )}
        <Select
          label="Opening"
          value={opening}
          onPick={(name) => setup.update({ opening: name })}
          options={[
            ["", "Free"],
            ["pie", "Pie rule"],
            ["swap2", "Swap2"],
          ]}
        />
        {withFirst && (
          <Select
            label="First move"
            value={first}
            onPick={(who) => setup.update({ first: who })}
            options={[
              ["random", "By lot"],
              ["me", "Mine"],
              ["them", "Theirs"],
            ]}
          />
        )}
      </div>
      <CustomBoard />
    </>
  );
}

export function RatedCheck(): JSX.Element {
  return (
    <Check label="Rated" checked={setup.value.rated} onSet={(rated) => setup.update({ rated })} />
  );
}
