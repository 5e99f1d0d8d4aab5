import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { isTimed, nameOf } from "../catalog";
import { Layout } from "../game/layout";
import { Moves } from "../game/moves";
import { Position } from "../game/position";
import { useShownPly } from "../game/view";
import { analysisPath } from "../model/analyses";
import { draftOf } from "../model/draft";
import type { Table } from "../model/table";
import { Dialog, LinkButton, Title, Trouble } from "../parts/basics";
import { useLoaded } from "../parts/hooks";
import { AboutGame, GameTiles, TermsFields, chosenClock, chosenRules } from "../parts/setup";
import { Reason, Side } from "../protocol";
import { nameAt } from "../words";
import { t } from "../words/language";
import { seriesText } from "../words/play";
import { type Match, begin, keptMatch } from "./match";
import { Referee, playOut } from "./referee";
import "./together.css";

const title = t("Two players, one device");

/** No game is given up for rules that the server would refuse. */
function Start({ onStart, children }: RenderableProps<{ onStart?: () => void }>): JSX.Element {
  const game = nameOf(chosenRules());
  const checked = useLoaded(() => playOut(game).then(() => game), [game]);
  const start = () => {
    begin(game, chosenClock(true));
    onStart?.();
  };
  return (
    <>
      <Trouble error={checked.error} />
      <p class="buttons">
        <button class="primary" disabled={checked.value !== game} onClick={start}>
          {t("Start a game")}
        </button>
        {children}
      </p>
    </>
  );
}

type Props = { referee: Referee; table: Table; match: Match };

function Controls({ referee, table, match }: Props): JSX.Element {
  const [asking, ask] = useState<"draw" | "resign" | "new">();
  const { game, rules, cells, current, actor } = table;
  const { steps, clock, isPaused } = match;
  const isInPlay = !game.ending && steps.length > 0;
  const close = () => ask(undefined);
  const button = (label: string, press: () => void, isOpen = current, look?: string) => (
    <button class={look} aria-disabled={!isOpen} onClick={() => isOpen && press()}>
      {label}
    </button>
  );
  const end = (reason: Reason, loser?: Side) => () => (close(), referee.end(reason, loser));
  const resign = (side: Side) => {
    const label = t("{name} resigns", { name: nameAt(table.spoken, side) });
    return button(label, end(Reason.RESIGN, side), current, "danger");
  };
  const playOn = button(t("Play on"), close, true);
  const mayUndo = (current || !!table.sent) && (steps.length > 0 || !!match.ending);
  const series = seriesText(game);
  return (
    <>
      <div class="buttons at-device">
        {button(t("Take back"), () => referee.takeBack(), mayUndo)}
        {game.ending ? (
          <>
            <LinkButton to={analysisPath(rules, cells)} label={t("Analyse")} />
            {button(t("Rematch"), () => referee.playAgain(), current, "primary")}
          </>
        ) : (
          <>
            {button(t("Offer a draw"), () => ask("draw"))}
            {button(t("Resign"), () => ask("resign"))}
          </>
        )}
        {button(t("New game"), () => ask("new"), true)}
        {!game.ending &&
          isTimed(clock) &&
          button(
            isPaused ? t("a clock|Resume") : t("a clock|Pause"),
            () => referee.pause(!isPaused),
            true,
            isPaused ? "primary" : undefined,
          )}
      </div>
      {series && <p class="series">{series}</p>}
      {asking === "draw" && !game.ending && (
        <Dialog
          title={t("{name} offers a draw.", { name: nameAt(table.spoken, actor) })}
          onClose={close}
        >
          <p class="buttons">
            {button(t("Accept the draw"), end(Reason.AGREEMENT), current, "primary")}
            {playOn}
          </p>
        </Dialog>
      )}
      {asking === "resign" && !game.ending && (
        <Dialog title={t("Resign this game?")} onClose={close}>
          <p class="buttons">
            {[Side.A, Side.B].map(resign)}
            {playOn}
          </p>
        </Dialog>
      )}
      {asking === "new" && (
        <Dialog title={isInPlay ? t("Discard the game in play?") : t("New game")} onClose={close}>
          <TermsFields withGame quickOnly />
          <Start onStart={close}>{isInPlay && playOn}</Start>
        </Dialog>
      )}
    </>
  );
}

function SharedGame(props: Props): JSX.Element {
  const { table, match } = props;
  const [ply, show] = useShownPly(table);
  const [open, setOpen] = useState("game");
  const moves = <Moves table={table} ply={ply} onShow={show} />;
  const panes = [
    { name: "game", label: t("a tab|Game"), content: <Controls {...props} /> },
    { name: "moves", label: t("Moves"), content: moves },
  ];
  const back = ply < table.cells.length && !table.game.ending && (
    <button class="primary" onClick={() => show(Infinity)}>
      {t("Back to the game")}
    </button>
  );
  const marking = draftOf(table) && t("Tap free points to mark them, and again to clear them.");
  const remark = match.isPaused && !table.game.ending ? t("The clock is paused.") : marking;
  return (
    <>
      <Title text={title} quiet />
      <Layout
        {...{ table, ply, panes, open, remark }}
        onShow={show}
        onOpen={setOpen}
        question={back}
      >
        <Position table={table} ply={ply} />
      </Layout>
    </>
  );
}

export function TogetherPage(): JSX.Element | null {
  const [referee] = useState(() => new Referee());
  useLayoutEffect(() => referee.attend(), []);
  const { match, table, error } = referee;
  if (match && table) return <SharedGame {...{ referee, table, match }} />;
  if (keptMatch() && !error) return null;
  return (
    <section class="sheet at-device">
      <Title text={title} />
      <Trouble error={error} />
      <GameTiles />
      <AboutGame />
      <TermsFields quickOnly />
      <Start />
    </section>
  );
}
