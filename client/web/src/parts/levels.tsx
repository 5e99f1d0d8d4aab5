// Choosing how strong the computer is.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { boardOf, nameOf } from "../catalog";
import { opponentOf, winnerOf } from "../model/game";
import { latestGames } from "../model/history";
import { account } from "../model/identity";
import { study } from "../model/study";
import type {
  Analysis_Levels as Ladder,
  Game,
  Lobby,
  Lobby_Level as Level,
  Ruleset,
} from "../protocol";
import { mannerText } from "../words/coach";
import { t } from "../words/language";
import { Note } from "./basics";
import { Select } from "./fields";
import { useLoaded } from "./hooks";
import { setup } from "./setup";

const mostResults = 100;
/** For whoever has played no level yet. */
const firstLevel = "3";
/** From the weakest. */
const namedLevels: Record<string, string> = {
  random: t("a level|Random"),
  easy: t("a level|Easy"),
  classic: t("a level|Classic"),
  hard: t("a level|Hard"),
  max: t("a level|Max"),
};

function isNumbered({ level }: Level): boolean {
  return /^\d+$/.test(level);
}

export function levelTitle(level: Level): string {
  const { level: name } = level;
  return isNumbered(level) ? t("level {number}", { number: name }) : (namedLevels[name] ?? name);
}

function playLevelText(level: Level): string {
  return isNumbered(level)
    ? t("Play level {number}", { number: level.level })
    : t("against a level of the computer|Play {name}", { name: levelTitle(level) });
}

/** The level that a game of the player's was against, if any. */
export function levelIn(game: Game, house: Level[]): Level | undefined {
  return house.find(({ name }) => name === opponentOf(game)?.name);
}

/** Oldest first. A game from a set position says little of who is stronger. */
function resultsOf(games: Game[], game: string, house: Level[]) {
  return games
    .flatMap((each) => {
      const { ruleset, start = [] } = each.settings ?? {};
      const level = levelIn(each, house)?.level;
      if (!level || !ruleset || nameOf(boardOf(ruleset)) !== game || start.length > 0) return [];
      const winner = winnerOf(each);
      return { level, score: winner ? Number(winner === each.yourSide) : 0.5 };
    })
    .reverse();
}

/** The levels' ratings for those rules, and the close match. */
export function useLadder(rules: Ruleset, house: Level[]): Ladder | undefined {
  const ruleset = boardOf(rules);
  const game = nameOf(ruleset);
  const history = useLoaded(() => latestGames(mostResults), [account.name]);
  const { value } = useLoaded(async () => {
    if (house.length === 0 || !(history.value ?? history.error)) return undefined;
    const played = resultsOf(history.value ?? [], game, house);
    return { game, ladder: await study({ case: "levels", value: { ruleset, played } }, "levels") };
  }, [game, history, house.length]);
  return value?.game === game ? value.ladder : undefined;
}

function inOrder(house: Level[]): Level[] {
  const rank = ({ level }: Level) => Number(level) || 100 + Object.keys(namedLevels).indexOf(level);
  return [...house].sort((one, next) => rank(one) - rank(next));
}

interface Props {
  rules: Ruleset;
  lobby: Lobby | undefined;
  onPlay: (opponent: string) => void;
}

/** The numbered levels lead, and the named ones are in a list beside them. */
export function LevelPicker({ rules, lobby, onPlay }: Props): JSX.Element | null {
  const house = inOrder(lobby?.house ?? []);
  const ladder = useLadder(rules, house);
  const [picks, setPicks] = useState<Record<string, string>>({});
  const game = nameOf(boardOf(rules));
  const chosen =
    [picks[game], ladder?.suggested, setup.value.level, firstLevel]
      .map((wanted) => house.find(({ level }) => level === wanted))
      .find(Boolean) ?? house[0];
  if (!chosen)
    return lobby ? <Note>{t("The computer is not on this server just now.")}</Note> : null;

  const others = house.filter((level) => !isNumbered(level));
  const entryOf = ({ level }: Level) => ladder?.entries.find((each) => each.level === level);
  const isClose = ({ level }: Level) => level === ladder?.suggested;
  const about = (level: Level) => {
    const entry = entryOf(level);
    if (!entry) return "";
    const facts = [t("rated {rating}", { rating: entry.rating }), mannerText(entry)];
    return [...(isClose(level) ? [t("your close match")] : []), ...facts].join(" · ");
  };
  const pick = (level: string) => setPicks({ ...picks, [game]: level });
  const play = () => {
    setup.update({ level: chosen.level });
    onPlay(chosen.name);
  };
  return (
    <div class="levels">
      <fieldset>
        <legend class="unseen">{t("Level")}</legend>
        {house.filter(isNumbered).map((level) => (
          <label
            key={level.level}
            class={isClose(level) ? "close" : undefined}
            title={about(level)}
          >
            <input
              type="radio"
              name="level"
              class="unseen"
              aria-label={`${levelTitle(level)}: ${about(level)}`}
              checked={level === chosen}
              onChange={() => pick(level.level)}
            />
            <span>
              <b>{level.level}</b>
              <small>{entryOf(level)?.rating}</small>
            </span>
          </label>
        ))}
      </fieldset>
      <button class="primary" onClick={play}>
        <b>{playLevelText(chosen)}</b> <small>{about(chosen)}</small>
      </button>
      {others.length > 0 && (
        <Select
          bare
          label={t("Other levels")}
          value={others.includes(chosen) ? chosen.level : ""}
          onSet={pick}
          options={[
            ["", t("levels|Others…")],
            ...others.map((level) => [level.level, levelTitle(level)]),
          ]}
        />
      )}
    </div>
  );
}
