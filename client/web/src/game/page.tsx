import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { analysisPath } from "../model/analyses";
import { link } from "../model/connection";
import { sideOfPly } from "../model/game";
import { account } from "../model/identity";
import { forgetMissed, missed } from "../model/missed";
import type { Table } from "../model/table";
import { unavailable } from "../model/tables";
import { clearLines, talkOf } from "../model/talk";
import { invite } from "../model/waits";
import { DeadEnd, LinkButton, Title, Trouble } from "../parts/basics";
import { useLoaded, useTable, useWindowEvent } from "../parts/hooks";
import { isTyping } from "../parts/steps";
import { Action, type Cell, type Game, Side } from "../protocol";
import { useStepped } from "../study/line";
import { nameAt, paragraph } from "../words";
import { hintText } from "../words/coach";
import { t } from "../words/language";
import { seriesText } from "../words/play";
import { About } from "./about";
import { Actions } from "./actions";
import { BotNotes, Fault } from "./bots";
import { Chat, Remark } from "./chat";
import { ReviewNotes, useCoach } from "./coach";
import { Layout, type Pane } from "./layout";
import { CloseMatch } from "./match";
import { Moves } from "./moves";
import { ChangeTerms, OpenOffer } from "./offers";
import { Position } from "./position";
import { Retry } from "./retry";
import { TournamentLink } from "./tournament";
import { useShownPly, useStudy } from "./view";

/** Space and Enter press whatever has the focus, so the first letter of a sentence takes it to the chat. */
function useTypingForChat(openChat: () => void): void {
  useWindowEvent("keydown", (event) => {
    if (!/^\S$/u.test(event.key) || event.ctrlKey || event.metaKey || isTyping(event)) return;
    const field = document.querySelector<HTMLElement>(".chat input");
    // The field must be in view before this key is typed, which is sooner than the next drawing.
    field?.closest(".pane")?.classList.add("open");
    if (field) openChat();
    (field ?? document.querySelector("h1"))?.focus();
  });
}

/** The cells that were forbidden after that many moves. */
function usePastFouls(game: Game, ply: number): Cell[] | undefined {
  const isWanted = ply < game.moves.length && game.turn !== undefined;
  const { value } = useLoaded(
    async () =>
      isWanted ? link.ask("listForbidden", { gameId: game.id }, "forbiddenList") : undefined,
    [isWanted],
  );
  return value?.positions.find(({ plies }) => plies === ply)?.cells;
}

/** None where nothing has been said, and nothing can be. */
function useChatPane(table: Table, open: string): Pane[] {
  const talk = talkOf(table.game);
  const unread = talk.filter(({ state }) => state === "unread");
  useEffect(
    () => void (open === "chat" && clearLines(table.game, "unread")),
    [open, unread.length],
  );
  const [line] = (unread.length > 0 || open !== "game" ? unread : talk).slice(-1);
  if (talk.length === 0 && !table.may(Action.CHAT)) return [];
  const [content, glimpse] = [<Chat table={table} />, line && <Remark line={line} />];
  return [{ name: "chat", label: t("Chat"), content, glimpse, news: unread.length }];
}

function GameView({ table }: { table: Table }): JSX.Element {
  const { game, rules, cells } = table;
  const [ply, show] = useShownPly(table);
  const [study, setStudy] = useStudy();
  const coach = useCoach(
    table,
    study !== "",
    (isWanted) => setStudy(isWanted ? "review" : ""),
    show,
  );
  const { review } = coach;
  const [open, setOpen] = useState("game");
  useLayoutEffect(() => review && setOpen((was) => (was === "game" ? "moves" : was)), [review]);
  useTypingForChat(() => setOpen("chat"));
  const chat = useChatPane(table, open);
  const pastFouls = usePastFouls(game, ply);
  const wasMissed = missed.some(({ id }) => id === game.id);
  useEffect(() => void (wasMissed && forgetMissed(game.id)), [wasMissed]);

  const inThePast = ply < cells.length;
  const isCurrent = !inThePast && !table.sent && !game.ending;
  const hint = isCurrent && coach.hint?.revision === game.revision ? coach.hint : undefined;
  const verdict = review?.verdicts[ply - 1];
  const line = useStepped(verdict, verdict?.punishment, verdict?.mistake);
  const playOn = () => {
    const graceMs = game.settings?.graceMs;
    invite({ ruleset: rules, start: cells.slice(0, ply), graceMs }, sideOfPly(ply));
  };
  const retry = (mistake: number) => {
    setStudy("retry");
    show(mistake);
  };
  if (review && study === "retry" && verdict?.mistake) {
    const leave = () => setStudy("review");
    return <Retry key={ply} {...{ table, review, ply }} onRetry={retry} onLeave={leave} />;
  }

  const series = seriesText(game);
  const playing = (
    <>
      <Actions table={table} coach={coach}>
        {game.ending && <LinkButton to={analysisPath(rules, cells, ply)} label={t("Analyse")} />}
        <ChangeTerms table={table} />
        {inThePast && !game.ending && (
          <button class="primary" onClick={() => show(Infinity)}>
            {t("Back to the game")}
          </button>
        )}
        {inThePast && game.ending && ply > 0 && !account.watchOnly && (
          <button onClick={playOn}>{t("Play a friend from here")}</button>
        )}
      </Actions>
      <Trouble error={coach.error} />
      <div role="status" class="hint">
        {hint && <p class="advice">{hintText(hint, rules)}</p>}
      </div>
      {series && <p class="series">{series}</p>}
      {game.ending && table.isWithHouse && !game.tournament && <CloseMatch table={table} />}
      {game.tournament && <TournamentLink slot={game.tournament} />}
      {game.fault && <Fault fault={game.fault} />}
    </>
  );
  const history = (
    <>
      {review && <ReviewNotes {...{ table, review, ply, line }} onShow={show} onRetry={retry} />}
      {game.notes.length > 0 && <BotNotes game={game} ply={ply} onShow={show} />}
      <Moves table={table} ply={ply} onShow={show} review={review} />
    </>
  );
  const panes: Pane[] = [
    { name: "game", label: t("a tab|Game"), content: playing },
    { name: "moves", label: review ? t("a tab|Review") : t("Moves"), content: history },
    ...chat,
    { name: "more", label: t("More"), content: <About table={table} /> },
  ];
  const names = { first: nameAt(game, Side.A), second: nameAt(game, Side.B) };
  return (
    <>
      <Title text={t("{first} v {second}", names)} quiet />
      <Layout
        {...{ table, ply, hint, panes, open }}
        onShow={show}
        onOpen={setOpen}
        question={<OpenOffer table={table} />}
      >
        <Position {...{ table, ply, hint, verdict, pastFouls }} foreseen={line.shown} />
      </Layout>
    </>
  );
}

export function GamePage({ name: id }: { name: string }): JSX.Element | null {
  const table = useTable(id);
  const refusal = unavailable.get(id);
  if (refusal)
    return (
      <DeadEnd title={t("This game cannot be shown")}>
        {paragraph(refusal.message, t("Check that the whole link was copied."))}
      </DeadEnd>
    );
  if (link.state === "stopped" && table?.isOurs && !table.game.ending)
    return (
      <section class="sheet centred">
        <Title text={t("You are disconnected")} />
        <p>{link.cause}</p>
      </section>
    );
  return table ? <GameView table={table} /> : null;
}
