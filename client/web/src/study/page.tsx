// The analysis board.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { Board } from "../board/board";
import { Token } from "../board/pieces";
import { withRule } from "../catalog";
import { analysisPath, keep, openAnalysis } from "../model/analyses";
import { sameCell, sideOfPly } from "../model/game";
import { account } from "../model/identity";
import { pathTo, rewrite } from "../model/place";
import { preferences } from "../model/preferences";
import { ruleOn, tryMove } from "../model/study";
import { type Tree, after, mostMoves, movesOf, shownAt, sizeOf, withLine } from "../model/tree";
import { Refusal, isRefusal } from "../net/link";
import { worthOf } from "../outlook";
import { BadLink, DeadEnd, Title, Trouble } from "../parts/basics";
import { useConnections } from "../parts/hooks";
import { chooseRules, chosenRules, setup } from "../parts/setup";
import { Copyable } from "../parts/share";
import { Steps } from "../parts/steps";
import { type Cell, ErrorCode } from "../protocol";
import { colourName, rulesTitle } from "../words";
import { boardEndingText } from "../words/coach";
import { t } from "../words/language";
import { openingName } from "../words/named_openings";
import { NewBoard, PlayOn } from "./dialogs";
import { FileButtons } from "./files";
import { useRuling, useSearch } from "./hooks";
import { Lesson } from "./layout";
import { Lines } from "./lines";
import { Variations } from "./variations";

/** After a click on the board, the arrow keys are to step through the moves. */
function releaseKeys(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && !focused.matches(":focus-visible")) focused.blur();
}

function Analysis({ first }: { first: Tree }): JSX.Element {
  const [tree, setTree] = useState(first);
  const latest = useRef(first);
  /** A move that is shown while the house is asked whether it is legal. */
  const [sent, setSent] = useState<Cell>();
  const [pointed, setPointed] = useState<number>();
  const [trouble, setTrouble] = useState<Error>();
  const [tries, setTries] = useState(0);
  const [dialog, setDialog] = useState<"new" | "play">();
  const { rules, line, ply } = tree;
  const moves = movesOf(tree);
  const path = analysisPath(rules, line, ply);
  useLayoutEffect(() => rewrite(path));
  useLayoutEffect(() => keep(first, first), []);

  const { value: ruling, error: unruled } = useRuling(rules, moves, tries);
  const ending = ruling && boardEndingText(ruling, moves, rules);
  const goesOn = ruling !== undefined && !ruling.result;
  const search = useSearch(rules, moves, goesOn && preferences.value.bestMoves, tries);
  const lines = sent ? [] : (search.found?.lines ?? []);
  const foreseen = pointed === undefined ? undefined : lines[pointed]?.moves;
  const failure = unruled ?? search.error;

  const show = (next: Tree, former?: Tree) => {
    keep(next, former);
    setTree((latest.current = next));
    setSent(undefined);
    setPointed(undefined);
    setTrouble(undefined);
    setDialog(undefined);
  };
  const change = (next: Tree) => show(next, latest.current);
  const add = (more: Cell[]) => {
    const next = withLine(tree, [...moves, ...more], ply + 1);
    if (sizeOf(next.branches) <= mostMoves) return change(next);
    setTrouble(
      new Error(
        t("A board keeps at most {most, number} moves. Delete some first.", { most: mostMoves }),
      ),
    );
  };
  const place = (cell: Cell) => {
    const played = [...moves, cell];
    releaseKeys();
    if (after(tree.branches, played)) return change(shownAt(tree, played));
    const unlessLeft = (act: () => void) => {
      if (latest.current !== tree) return;
      setSent(undefined);
      act();
    };
    setSent(cell);
    // A position may end in a foul, as a file's game does, but a slip is not to make one.
    const isFoul = ruling?.forbidden.some((each) => sameCell(each, cell));
    (isFoul ? tryMove(rules, moves, cell) : ruleOn(rules, played)).then(
      () => unlessLeft(() => add([cell])),
      (error: Error) => unlessLeft(() => setTrouble(error)),
    );
  };
  const askForBoard = () => {
    chooseRules(withRule(rules, setup.value.opening));
    setDialog("new");
  };

  const board = (
    <Board
      rules={rules}
      moves={sent ? [...moves, sent] : moves}
      numbered={preferences.value.numbers}
      line={ruling?.line}
      forbidden={sent ? [] : ruling?.forbidden}
      foreseen={foreseen}
      candidates={(foreseen ? [] : lines).map(({ moves: [cell = {}], outlook }) => ({
        cell,
        worth: worthOf(outlook),
      }))}
      onPlay={sent || ruling?.result ? undefined : place}
    />
  );
  const controls = (
    <>
      <Steps ply={ply} count={line.length} onShow={(to) => change({ ...tree, ply: to })} />
      <div class="buttons">
        <button onClick={askForBoard}>{t("New board")}</button>
        {!account.watchOnly && (
          <button class="primary" disabled={!goesOn} onClick={() => setDialog("play")}>
            {t("Play the computer from here")}
          </button>
        )}
      </div>
    </>
  );
  const heading = (
    <>
      <Title text={t("Analysis")} quiet />
      <p class="turn" role="status">
        {!ruling?.result && <Token rules={rules} side={sideOfPly(ply)} />}
        <strong>
          {ending || t("{colour} to move", { colour: colourName(rules, sideOfPly(ply)) })}
        </strong>
        <small>
          {rulesTitle(rules)}
          {ruling?.named && ` · ${openingName(ruling.named)}`}
        </small>
      </p>
    </>
  );
  return (
    <Lesson rules={rules} board={board} heading={heading} controls={controls}>
      <Trouble error={trouble ?? failure} />
      {failure && <button onClick={() => setTries(tries + 1)}>{t("Ask again")}</button>}
      <Lines rules={rules} played={moves} search={search} onPoint={setPointed} onPlay={add} />
      <Variations tree={tree} onChange={change} />
      <div class="buttons">
        <FileButtons tree={tree} onOpen={show} onTrouble={setTrouble} />
      </div>
      <details class="keepsakes">
        <summary>{t("Share this position")}</summary>
        <Copyable label={t("The position’s link")} text={location.origin + path} />
      </details>
      {dialog === "new" && <NewBoard onOpen={show} onClose={() => setDialog(undefined)} />}
      {dialog === "play" && <PlayOn tree={tree} onClose={() => setDialog(undefined)} />}
    </Lesson>
  );
}

function isLinksFault(error: Error): boolean {
  return (
    !(error instanceof Refusal) || isRefusal(error, ErrorCode.BAD_REQUEST, ErrorCode.BAD_RULESET)
  );
}

export function AnalysePage(): JSX.Element | null {
  const [{ tree, error }, setOpened] = useState<{ tree?: Tree; error?: Error }>({});
  const open = (search: string) =>
    void openAnalysis(search, chosenRules()).then(
      (tree) => setOpened({ tree }),
      (error: Error) => setOpened({ error }),
    );
  const connections = useConnections();
  useEffect(() => void (tree || open(location.search)), [connections, error && location.search]);
  if (tree) return <Analysis first={tree} />;
  if (!error) return null;
  if (location.search !== "" && isLinksFault(error))
    return <BadLink error={error} to={pathTo("analyse")} label={t("Go to the analysis board")} />;
  const again = <button onClick={() => open(location.search)}>{t("Ask again")}</button>;
  return (
    <DeadEnd title={t("Nothing can be analysed now")} way={again}>
      {error.message}
    </DeadEnd>
  );
}
