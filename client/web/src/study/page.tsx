// The analysis board.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { Board } from "../board/board";
import { Token } from "../board/pieces";
import { analysisPath } from "../model/analyses";
import { sameCell, sideOfPly } from "../model/game";
import { account } from "../model/identity";
import { pathTo, rewrite } from "../model/place";
import { preferences } from "../model/preferences";
import { positionOf, ruleOn, tryMove } from "../model/study";
import { type Notes, type Tree, mostMoves, movesOf, shownAt, shownOf, wayOf } from "../model/tree";
import { Refusal, isRefusal } from "../net/link";
import { worthOf } from "../outlook";
import { BadLink, DeadEnd, Note, Title, Trouble } from "../parts/basics";
import { useConnections } from "../parts/hooks";
import { chosenRules } from "../parts/setup";
import { Copyable } from "../parts/share";
import { Steps } from "../parts/steps";
import { type Cell, ErrorCode } from "../protocol";
import { colourName, rulesTitle } from "../words";
import { boardEndingText } from "../words/coach";
import { t } from "../words/language";
import { openingName } from "../words/named_openings";
import { Discard, NewBoard, PlayOn } from "./dialogs";
import { Explorer, countLabel, noFilter, useAnswer } from "./explorer";
import { Files } from "./files";
import { useRuling, useSearch } from "./hooks";
import { Lesson } from "./layout";
import { Lines } from "./lines";
import { type Pen, Remarks, drawn, marked } from "./notes";
import { keep, openAnalysis } from "./storage";
import { cancel, save } from "./transfer";
import { Variations } from "./variations";
import { type Work, isUnsaved, withEdit } from "./work";

/** After a click on the board, the arrow keys are to step through the moves. */
function releaseKeys(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && !focused.matches(":focus-visible")) focused.blur();
}

function Analysis({ first }: { first: Work }): JSX.Element {
  const [work, setWork] = useState(first);
  const latest = useRef(first);
  /** What is to take its place, once the person has said what becomes of their changes. */
  const [coming, setComing] = useState<Work>();
  const [isKept, setKept] = useState(true);
  const [pen, setPen] = useState<Pen>();
  const [filter, setFilter] = useState(noFilter);
  /** A move that is shown while the house is asked whether it is legal. */
  const [sent, setSent] = useState<Cell>();
  const [pointed, setPointed] = useState<number>();
  const [trouble, setTrouble] = useState<Error>();
  const [tries, setTries] = useState(0);
  const [dialog, setDialog] = useState<"new" | "play">();
  const { tree, source, caption } = work;
  const { rules, line, ply } = tree;
  const { comment = "", marks = [] } = shownOf(tree).notes ?? {};
  const moves = movesOf(tree);
  const path = analysisPath(rules, line, ply);
  useLayoutEffect(() => rewrite(path));
  useLayoutEffect(
    () =>
      void keep(work).then(
        () => setKept(true),
        () => setKept(false),
      ),
    [work],
  );
  useLayoutEffect(() => cancel, []);
  // A file is opened at the panel's foot, where its notices are. Its names and games are at the top.
  useLayoutEffect(() => {
    if (!source || source.undecoded || source.skipped || work.rulesAssumed) return;
    for (const each of document.querySelectorAll(".lesson .panel, .lesson .panes"))
      each.scrollTop = 0;
  }, [source]);

  const { value: ruling, error: unruled } = useRuling(rules, moves, tries);
  const ending = ruling && boardEndingText(ruling, moves, rules);
  const goesOn = ruling !== undefined && !ruling.result;
  const search = useSearch(rules, moves, goesOn && preferences.value.bestMoves, tries);
  const lines = sent ? [] : (search.found?.lines ?? []);
  const foreseen = pointed === undefined ? undefined : lines[pointed]?.moves;
  const collection = source && source.games > 1 ? source : undefined;
  const value = { filter, position: positionOf(rules, moves) };
  const explored = useAnswer(collection, { case: "explore", value }, "explored", tries);
  const counts = (sent ? [] : (explored.value?.moves ?? [])).map(countLabel);
  const isExplored = (cell?: Cell) => counts.some((each) => sameCell(cell, each.cell));
  const isAtRisk = !isKept && isUnsaved(work);
  const failure = unruled ?? explored.error ?? search.error;

  const change = (next: Work) => {
    setWork((latest.current = next));
    setSent(undefined);
    setPointed(undefined);
    setTrouble(undefined);
  };
  const show = (next: Tree) => change({ ...latest.current, tree: next });
  const start = (next: Work) => {
    if (next.source !== latest.current.source) setFilter(noFilter);
    change(next);
    setPen(undefined);
    setDialog(undefined);
    setComing(undefined);
  };
  const replace = (next: Work) => (isUnsaved(latest.current) ? setComing(next) : start(next));
  const saveWork = async () => {
    await save(work);
    const now = latest.current;
    const saved = now.roots.indexOf(tree.root);
    if (saved >= 0) setWork((latest.current = { ...now, saved }));
  };
  const note = (kind: "comment" | "mark", notes: Notes) =>
    change(withEdit(latest.current, { kind, moves, notes }));
  const add = (more: Cell[]) => {
    const played = [...moves, ...more];
    const fresh = played.length - wayOf(tree.root, played).length;
    const isKnown = more.length === 1 && isExplored(more[0]);
    if (fresh === 0) return show(shownAt(tree, played, ply + 1));
    if (tree.root.size + fresh <= mostMoves)
      return change(withEdit(latest.current, { kind: "add", moves: played, isKnown }));
    setTrouble(
      new Error(
        t("A board keeps at most {most, number} moves. Delete some first.", { most: mostMoves }),
      ),
    );
  };
  const place = (cell: Cell) => {
    const played = [...moves, cell];
    releaseKeys();
    if (wayOf(tree.root, played).length > ply) return add([cell]);
    const unlessLeft = (act: () => void) => {
      if (latest.current.tree !== tree) return;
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
      notes={[
        ...(sent ? [] : marks).filter(({ cell }) => pen ?? !isExplored(cell)).map(drawn),
        ...(pen ? [] : counts),
      ]}
      onPlay={sent || pen || ruling?.result ? undefined : place}
      onMark={pen && ((cell) => note("mark", { marks: marked(marks, cell, pen) }))}
    />
  );
  const controls = (
    <>
      <Steps ply={ply} count={line.length} onShow={(to) => show({ ...tree, ply: to })} />
      <div class="buttons">
        <button onClick={() => setDialog("new")}>{t("New board")}</button>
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
          {work.rulesAssumed
            ? t("{rules} (assumed)", { rules: rulesTitle(rules) })
            : rulesTitle(rules)}
          {ruling?.named && ` · ${openingName(ruling.named)}`}
        </small>
      </p>
    </>
  );
  const remarks = (
    <Remarks
      rules={rules}
      caption={caption}
      comment={comment}
      pen={pen}
      onComment={(text) => note("comment", { comment: text })}
      onPen={setPen}
    />
  );
  const close = () => setDialog(undefined);
  return (
    <Lesson rules={rules} board={board} heading={heading} controls={controls}>
      <Trouble error={trouble ?? failure} />
      {failure && <button onClick={() => setTries(tries + 1)}>{t("Ask again")}</button>}
      {caption && remarks}
      {collection && (
        <Explorer
          source={collection}
          rules={rules}
          filter={filter}
          explored={explored}
          onFilter={setFilter}
          onPlay={(cell) => add([cell])}
          onOpen={replace}
        />
      )}
      <Lines rules={rules} played={moves} search={search} onPoint={setPointed} onPlay={add} />
      <Variations work={work} onChange={change} onShow={show} />
      {!caption && remarks}
      {isAtRisk && (
        <Note>{t("This browser cannot keep the board. Save it before you leave.")}</Note>
      )}
      <Files work={work} onOpen={replace} onSave={saveWork} />
      <details class="keepsakes">
        <summary>{t("Share this position")}</summary>
        <Copyable label={t("The position’s link")} text={location.origin + path} />
      </details>
      {dialog === "new" && (
        <NewBoard
          tree={tree}
          onOpen={replace}
          onResume={isAtRisk ? undefined : start}
          onClose={close}
        />
      )}
      {dialog === "play" && <PlayOn tree={tree} onClose={close} />}
      {coming && (
        <Discard
          onSave={saveWork}
          onGo={() => start(coming)}
          onClose={() => setComing(undefined)}
        />
      )}
    </Lesson>
  );
}

function isLinksFault(error: Error): boolean {
  return (
    !(error instanceof Refusal) || isRefusal(error, ErrorCode.BAD_REQUEST, ErrorCode.BAD_RULESET)
  );
}

export function AnalysePage(): JSX.Element | null {
  const [{ work, error }, setOpened] = useState<{ work?: Work; error?: Error }>({});
  const open = (search: string) =>
    void openAnalysis(search, chosenRules()).then(
      (work) => setOpened({ work }),
      (error: Error) => setOpened({ error }),
    );
  const connections = useConnections();
  useEffect(() => void (work || open(location.search)), [connections, error && location.search]);
  if (work) return <Analysis first={work} />;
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
