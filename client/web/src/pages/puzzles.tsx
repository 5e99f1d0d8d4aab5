import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { range } from "../board/pieces";
import { type Preset, presetNamed, presetOf } from "../catalog";
import { sideOfPly } from "../model/game";
import { account } from "../model/identity";
import { pathTo } from "../model/place";
import { preferences } from "../model/preferences";
import {
  type MissedWin,
  type Puzzle,
  findMissedWins,
  forgetMissedWin,
  goOnWith,
  markSolved,
  missedWins,
  progressIn,
  puzzleOf,
} from "../model/puzzles";
import { study } from "../model/study";
import { Title, Trouble } from "../parts/basics";
import { Select } from "../parts/fields";
import { useLoaded } from "../parts/hooks";
import { chosenRules, presetOptions } from "../parts/setup";
import { Exercise } from "../study/exercise";
import { colourName, counted, rulesTitle } from "../words";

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
  puzzle: { rules, start, moves, solution },
  onNext,
  ...rest
}: WinProps): JSX.Element {
  return (
    <Exercise
      {...{ ...rest, rules, start }}
      heading={`${colourName(rules, sideOfPly(start.length))} to move: win in ${moves}`}
      toWin
      solutions={[solution]}
      reveal="Show the first move"
      buttons={(isSolved) => (
        <button class={isSolved ? "primary" : undefined} onClick={onNext}>
          {isSolved ? "Next puzzle" : "Skip"}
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
      title="A win that you missed"
      task={
        <>
          From <a href={game}>your game</a> of {rulesTitle(win.rules)}.
        </>
      }
      onSolved={() => forgetMissedWin(win)}
      onNext={onNext}
    >
      {missedWins().includes(win) && <button onClick={forget}>Never show this one again</button>}
      {children}
    </WinIn>
  );
}

/** The puzzle that the player has come to in a preset. It stays, solved or not, until `onNext`. */
function Shipped({ preset, onNext, children }: Surround & { preset: Preset }): JSX.Element | null {
  const { name, title, rules } = preset;
  const { next, solved } = progressIn(name);
  const [index] = useState(next);
  const { value, error } = useLoaded(
    () => study({ case: "puzzle", value: { ruleset: rules, index } }, "puzzle"),
    [],
  );
  const goTo = (to: number) => {
    goOnWith(name, to);
    onNext();
  };
  const count = value?.count ?? 0;
  const puzzle = value && puzzleOf(value);
  const tally = `You have solved ${solved.length} of ${count}.`;
  if (puzzle) {
    return (
      <WinIn
        puzzle={puzzle}
        title={`Puzzle ${index + 1} of ${count}`}
        task={`${title}. ${tally}`}
        onSolved={() => markSolved(name, index)}
        onNext={() => goTo(index + 1)}
      >
        {children}
        {index > 0 && <button onClick={() => goTo(index - 1)}>The puzzle before</button>}
      </WinIn>
    );
  }
  if (!value && !error) return null;
  const skipped = range(count).find((each) => !solved.includes(each));
  return (
    <section class="sheet centred">
      <Title text="Puzzles" />
      <Trouble error={error} />
      {error && <button onClick={onNext}>Ask again</button>}
      {value && count === 0 && <p>There are no puzzles for {title}.</p>}
      {count > 0 && (
        <>
          <p>
            That was the last puzzle of {title}. {tally}
          </p>
          <button class="primary" onClick={() => goTo(skipped ?? 0)}>
            {skipped === undefined ? "Start again" : "Go back to those that you skipped"}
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

export function PuzzlesPage(): JSX.Element | null {
  const isSearching = useSearchOfGames();
  // A win that is found meanwhile waits its turn, and takes no board from under the player.
  const [{ win, passed, round }, setTurn] = useState({
    win: missedWins()[0],
    passed: [] as string[],
    round: 0,
  });
  const goOn = (without: string[]) =>
    setTurn({
      win: missedWins().find(({ key }) => !without.includes(key)),
      passed: without,
      round: round + 1,
    });
  const pick = (puzzles: string) => {
    preferences.update({ puzzles });
    goOn(missedWins().map(({ key }) => key));
  };
  const offered = presetOptions().map(([name]) => name);
  const wishes = [preferences.value.puzzles, presetOf(chosenRules())?.name ?? "", ...offered];
  const preset = presetNamed(wishes.find((name) => offered.includes(name)) ?? "");
  const waiting = missedWins().length;
  const choices = (
    <>
      {!win && waiting > 0 && (
        <p class="match">
          <span>You missed {counted(waiting, "win")} in your own games.</span>
          <button onClick={() => goOn([])}>Find {waiting === 1 ? "it" : "them"}</button>
        </p>
      )}
      <div class="fields">
        <Select
          label="Puzzles of"
          value={win ? "" : (preset?.name ?? "")}
          onSet={pick}
          options={win ? [["", "Your own games"], ...presetOptions()] : presetOptions()}
        />
      </div>
      {isSearching && <small class="waiting">Looking for missed wins in your games…</small>}
    </>
  );
  const onNext = () => goOn(win ? [...passed, win.key] : passed);
  if (win) return <Own key={round} win={win} onNext={onNext} children={choices} />;
  if (!preset) return null;
  return <Shipped key={`${preset.name} ${round}`} {...{ preset, onNext }} children={choices} />;
}
