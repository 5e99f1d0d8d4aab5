import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { range } from "../board/pieces";
import { type Preset, presetOf } from "../catalog";
import { sideOfPly } from "../model/game";
import { account } from "../model/identity";
import { movesOrNone, movesText } from "../model/links";
import { go, pathTo, query } from "../model/place";
import { preferences } from "../model/preferences";
import {
  type Linked,
  type MissedWin,
  type Puzzle,
  findMissedWins,
  forgetMissedWin,
  goOnWith,
  linkedPuzzle,
  markSolved,
  missedPath,
  missedWins,
  progressIn,
  puzzleOf,
  shippedPath,
} from "../model/puzzles";
import { study } from "../model/study";
import { BadLink, Title, Trouble } from "../parts/basics";
import { Select } from "../parts/fields";
import { useLoaded } from "../parts/hooks";
import { useParameter } from "../parts/parameter";
import { chosenRules, presetOptions } from "../parts/setup";
import { Exercise } from "../study/exercise";
import { colourName, rulesTitle, paragraph } from "../words";
import { rich, t } from "../words/language";

interface Surround {
  onNext: () => void;
  children: ComponentChildren;
}

interface WinProps extends Surround {
  puzzle: Puzzle;
  title: string;
  task: ComponentChildren;
  onSolved: () => void;
}

function WinIn({
  puzzle: { rules, start, moves, solution, line },
  onNext,
  ...rest
}: WinProps): JSX.Element {
  const [played, setPlayed] = useParameter("moves", "");
  const colour = colourName(rules, sideOfPly(start.length));
  return (
    <Exercise
      {...{ ...rest, rules, start }}
      heading={t("{colour} to move: win in {moves}", { colour, moves })}
      goal="win"
      win={line}
      solutions={solution ? [solution] : []}
      reveal={t("Show the first move")}
      resumed={movesOrNone(played, rules, start)}
      onPlayed={(cells) => setPlayed(movesText(cells, rules))}
      buttons={(isSolved) => (
        <button class={isSolved ? "primary" : undefined} onClick={onNext}>
          {isSolved ? t("Next puzzle") : t("Skip")}
        </button>
      )}
    />
  );
}

function Own({ win, onNext, children }: Surround & { win: MissedWin }): JSX.Element {
  const forget = () => {
    forgetMissedWin(win);
    onNext();
  };
  const game = `${pathTo("games", win.gameId)}?move=${win.start.length}`;
  return (
    <WinIn
      puzzle={win}
      title={t("A missed win")}
      task={rich("From <a>a game</a> of {game}.", {
        a: (inside) => <a href={game}>{inside}</a>,
        game: rulesTitle(win.rules),
      })}
      onSolved={() => forgetMissedWin(win)}
      onNext={onNext}
    >
      {missedWins().includes(win) && (
        <button onClick={forget}>{t("Never show this one again")}</button>
      )}
      {children}
    </WinIn>
  );
}

type ShippedProps = Surround & { preset: Preset; index: number };

/** One of a preset's puzzles. It stays, solved or not, until `onNext`. */
function Shipped({ preset, index, onNext, children }: ShippedProps): JSX.Element | null {
  const { name, title, rules } = preset;
  const { solved } = progressIn(name);
  const [tries, setTries] = useState(0);
  const { value, error } = useLoaded(
    () => study({ case: "puzzle", value: { ruleset: rules, index } }, "puzzle"),
    [tries],
  );
  const goTo = (to: number) => {
    goOnWith(name, to);
    onNext();
  };
  const count = value?.count ?? 0;
  const puzzle = value && puzzleOf(value);
  const tally = t("{game}. You have solved {solved} of {count}.", {
    game: title,
    solved: solved.length,
    count,
  });
  if (puzzle) {
    return (
      <WinIn
        puzzle={puzzle}
        title={t("Puzzle {number} of {count}", { number: index + 1, count })}
        task={tally}
        onSolved={() => markSolved(name, index)}
        onNext={() => goTo(index + 1)}
      >
        {children}
        {index > 0 && <button onClick={() => goTo(index - 1)}>{t("The puzzle before")}</button>}
      </WinIn>
    );
  }
  if (!value && !error) return null;
  const skipped = range(count).find((each) => !solved.includes(each));
  return (
    <section class="sheet centred">
      <Title text={t("Puzzles")} />
      <Trouble error={error} />
      {error && <button onClick={() => setTries(tries + 1)}>{t("Ask again")}</button>}
      {value && count === 0 && <p>{t("There are no puzzles for {game}.", { game: title })}</p>}
      {count > 0 && (
        <>
          <p>{paragraph(t("That was the last puzzle."), tally)}</p>
          <button class="primary" onClick={() => goTo(skipped ?? 0)}>
            {skipped === undefined ? t("Start over") : t("Go back to those that you skipped")}
          </button>
        </>
      )}
      {children}
    </section>
  );
}

/** Whether the player's latest games are being looked through. */
function useSearchOfGames(): boolean {
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    if (!account.name) return;
    let wanted = true;
    setBusy(true);
    // A game that cannot be searched now is left for the next visit.
    const end = () => wanted && setBusy(false);
    findMissedWins(() => wanted).then(end, end);
    return () => (wanted = false);
  }, [account.name]);
  return busy;
}

/** The preset whose puzzles were chosen last, or else the game that was. */
function usualGame(): string {
  const offered = presetOptions().map(([name]) => name);
  const wishes = [preferences.value.puzzles, presetOf(chosenRules())?.name ?? "", ...offered];
  return wishes.find((name) => offered.includes(name)) ?? "tictactoe";
}

/** Missed wins come first, but for those that have been passed over. */
function showNext(game: string, passed: string[]): void {
  const win = missedWins().find(({ key }) => !passed.includes(key));
  go(win ? missedPath(win) : shippedPath(game), "replace");
}

function Puzzles({ linked }: { linked: Linked }): JSX.Element {
  const isSearching = useSearchOfGames();
  const [passed, setPassed] = useState<string[]>([]);
  const game = "preset" in linked ? linked.preset.name : "";
  const goOn = (without: string[], next = game || usualGame()) => {
    setPassed(without);
    showNext(next, without);
  };
  const pick = (puzzles: string) => {
    preferences.update({ puzzles });
    goOn(
      missedWins().map(({ key }) => key),
      puzzles,
    );
  };
  const count = missedWins().length;
  const choices = (
    <>
      {game && count > 0 && (
        <p class="match">
          <span>
            {t("You missed {count, plural, one {# win} other {# wins}} in your own games.", {
              count,
            })}
          </span>
          <button onClick={() => goOn([])}>
            {count === 1 ? t("a missed win|Find it") : t("missed wins|Find them")}
          </button>
        </p>
      )}
      <div class="fields">
        <Select
          label={t("which game|Puzzles of")}
          value={game}
          onSet={pick}
          options={game ? presetOptions() : [["", t("Your own games")], ...presetOptions()]}
        />
      </div>
      {isSearching && <small class="waiting">{t("Looking for missed wins in your games…")}</small>}
    </>
  );
  if ("win" in linked) {
    const { win } = linked;
    return (
      <Own key={win.key} win={win} onNext={() => goOn([...passed, win.key])} children={choices} />
    );
  }
  return (
    <Shipped
      key={`${game} ${linked.index}`}
      {...linked}
      onNext={() => goOn(passed)}
      children={choices}
    />
  );
}

/** The link says which puzzle, so a win that is found meanwhile takes no board from the player. */
export function PuzzlesPage(): JSX.Element | null {
  const isBare = !query().has("game");
  useLayoutEffect(() => void (isBare && showNext(usualGame(), [])), [isBare]);
  if (isBare) return null;
  try {
    return <Puzzles linked={linkedPuzzle(query())} />;
  } catch (error) {
    return <BadLink error={error as Error} to={pathTo("puzzles")} label={t("Puzzles")} />;
  }
}
