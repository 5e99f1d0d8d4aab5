import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Board } from "../board/board";
import { openingOf } from "../catalog";
import { DefenceButton } from "../community/defence";
import { analysisPath } from "../model/analyses";
import { changed } from "../model/changes";
import { link } from "../model/connection";
import { draftOf, offersOf, toggleOffer } from "../model/draft";
import { beforeOffers, other, sideOfPly } from "../model/game";
import { account } from "../model/identity";
import { forgetMissed, missed } from "../model/missed";
import { rewrite } from "../model/place";
import { preferences } from "../model/preferences";
import type { Table } from "../model/table";
import { sendMove, unavailable } from "../model/tables";
import { invite } from "../model/waits";
import { DeadEnd, LinkButton, Title, Trouble } from "../parts/basics";
import { useLoaded, useTable, useWindowEvent } from "../parts/hooks";
import { isTyping } from "../parts/steps";
import { type Cell, type Game, Side, Turn_Step as Step } from "../protocol";
import { dateText, nameAt, sentence, settingsText } from "../words";
import { hintText } from "../words/coach";
import { seriesText } from "../words/play";
import { Actions, Keepsakes } from "./actions";
import { Chat } from "./chat";
import { ReviewNotes, useCoach } from "./coach";
import { CloseMatch } from "./match";
import { Moves } from "./moves";
import { objectionTo } from "./objection";
import { ChangeTerms, OpenOffer } from "./offers";
import { Retry } from "./retry";
import { Seat } from "./seat";
import { Status } from "./status";

/** How many moves to show, which the link has too. Without a number it follows the game. */
function useShownPly(table: Table): [number, (ply: number) => void] {
  const count = table.game.moves.length;
  const [fixed, setFixed] = useState(() =>
    Number(/[?&]move=(\d+)/.exec(location.search)?.[1] ?? Infinity),
  );
  const show = (ply: number) => {
    const wanted = ply >= count ? Infinity : Math.max(ply, 0);
    rewrite(location.pathname + (wanted < count ? `?move=${wanted}` : ""));
    setFixed(wanted);
  };
  // A player whose turn has come must see the real position.
  useEffect(() => void (table.isOurTurn && show(Infinity)), [table.game.revision]);
  return [Math.min(fixed, count), show];
}

/** Space and Enter press whatever has the focus, so the first letter of a sentence takes it to the chat. */
function useTypingForChat(): void {
  useWindowEvent("keydown", (event) => {
    if (!/^\S$/u.test(event.key) || event.ctrlKey || event.metaKey || isTyping(event)) return;
    (document.querySelector<HTMLElement>(".chat input") ?? document.querySelector("h1"))?.focus();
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

function GameView({ table }: { table: Table }): JSX.Element {
  const { game, rules, cells, sent } = table;
  const [ply, show] = useShownPly(table);
  useTypingForChat();
  const wasMissed = missed.some(({ id }) => id === game.id);
  useEffect(() => void (wasMissed && forgetMissed(game.id)), [wasMissed]);
  const inThePast = ply < cells.length;
  const coach = useCoach(game.id);
  const { review } = coach;
  const isCurrent = !inThePast && !sent && !game.ending;
  const hint = isCurrent && coach.hint?.revision === game.revision ? coach.hint : undefined;
  const hinted = hint?.cell ? [hint.cell] : hint?.offers;
  const draft = draftOf(table);
  const mayTap = table.isOurTurn && isCurrent && (draft || !game.turn?.mustChoose);
  const tap = (cell: Cell) => {
    table.objection = objectionTo(table, cell);
    if (table.objection) changed();
    else if (draft) toggleOffer(table, cell);
    else sendMove(table, { cell });
  };
  const shown = sent?.cell && !inThePast ? [...cells, sent.cell] : cells.slice(0, ply);
  const pastFouls = usePastFouls(game, ply);
  const near = game.yourSide || Side.A;
  const playOn = () => {
    const graceMs = game.settings?.graceMs;
    invite({ ruleset: rules, start: cells.slice(0, ply), graceMs }, sideOfPly(ply));
  };
  const [retried, setRetried] = useState<number>();
  const retry = (mistake: number) => {
    show(mistake);
    setRetried(mistake);
    scrollTo(0, 0);
  };

  if (review && retried) {
    const leave = () => setRetried(undefined);
    return <Retry key={retried} {...{ table, review, ply }} onRetry={retry} onLeave={leave} />;
  }
  return (
    <div class={openingOf(rules) ? "game guided" : "game"}>
      <Title text={`${nameAt(game, Side.A)} v ${nameAt(game, Side.B)}`} quiet />
      <Seat table={table} side={other(near)} place="far" inThePast={inThePast} />
      <Board
        rules={rules}
        moves={shown}
        numbered={preferences.value.numbers}
        line={inThePast ? [] : game.ending?.line}
        forbidden={isCurrent ? game.turn?.forbidden : pastFouls}
        advice={hinted ?? review?.verdicts[ply - 1]?.better}
        foreseen={review?.verdicts[ply - 1]?.punishment}
        square={isCurrent && !draft ? game.turn?.square : 0}
        offers={shown.length === beforeOffers ? offersOf(table) : []}
        onPlay={mayTap ? tap : undefined}
        marking={draft !== undefined}
        isRefused={(cell) => objectionTo(table, cell) !== undefined}
        verb={game.turn?.step === Step.KEEP ? "Keep" : "Play"}
      />
      <Seat table={table} side={near} place="near" inThePast={inThePast} />
      <div class="panel">
        <Status table={table} ply={ply} hint={hint} />
        {game.score && <p class="series">{seriesText(game)}</p>}
        <OpenOffer table={table} />
        <Actions table={table} coach={coach}>
          <ChangeTerms table={table} />
          {game.ending && <LinkButton to={analysisPath(rules, cells, ply)} label="Analyse" />}
          {inThePast && !game.ending && (
            <button class="primary" onClick={() => show(Infinity)}>
              Back to the game
            </button>
          )}
          {inThePast && game.ending && ply > 0 && !account.watchOnly && (
            <button onClick={playOn}>Play a friend from here</button>
          )}
        </Actions>
        {game.ending && table.isWithHouse && !game.tournament && <CloseMatch table={table} />}
        <Trouble error={coach.error} />
        <div role="status" class="offers">
          {hint && <p class="advice">{hintText(hint, rules)}</p>}
        </div>
        {review && <ReviewNotes {...{ table, review, ply }} onShow={show} onRetry={retry} />}
        <Moves table={table} ply={ply} onShow={show} review={review} />
        <Chat table={table} />
        <Keepsakes game={game} />
        <p class="buttons defence">
          {[game.a, game.b].map((seat, index) => (
            <DefenceButton
              key={index}
              player={seat?.player}
              gameId={game.id}
              named={!table.isOurs}
            />
          ))}
        </p>
        <small class="facts">
          {settingsText(game.settings)}
          {game.isPrivate && " · private"}
          {game.ending && ` · ${dateText(game.startedUnixMs)}`}
        </small>
      </div>
    </div>
  );
}

export function GamePage({ name: id }: { name: string }): JSX.Element | null {
  const table = useTable(id);
  const refusal = unavailable.get(id);
  if (refusal)
    return (
      <DeadEnd title="This game cannot be shown">
        {sentence(refusal.message)} Check that the whole link was copied.
      </DeadEnd>
    );
  if (link.state === "stopped" && table?.isOurs && !table.game.ending)
    return (
      <section class="sheet centred">
        <Title text="You are disconnected" />
        <p>{link.cause}</p>
      </section>
    );
  return table ? <GameView table={table} /> : null;
}
