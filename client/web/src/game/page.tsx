import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Board } from "../board/board";
import { analysisPath } from "../model/analyses";
import { account } from "../model/identity";
import { forgetMissed, missed } from "../model/missed";
import { rewrite } from "../model/place";
import { preferences } from "../model/preferences";
import type { Table } from "../model/table";
import { sendMove, unavailable } from "../model/tables";
import { findGame } from "../model/waits";
import { forbiddenCells, pointsOf } from "../net/api";
import { DeadEnd, Title, Trouble } from "../parts/basics";
import { useLoaded, useTable } from "../parts/hooks";
import { Side } from "../protocol";
import { dateText, inColours, nameAt, other, sentence, settingsText, sideOfPly } from "../words";
import { Actions, Keepsakes, OpenOffer } from "./actions";
import { Chat } from "./chat";
import { ReviewNotes, useCoach } from "./coach";
import { CloseMatch } from "./match";
import { Moves } from "./moves";
import { Retry } from "./retry";
import { Seat } from "./seat";
import { SeriesScore } from "./series";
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
  useEffect(() => {
    const press = ({ key, target, ctrlKey, metaKey }: KeyboardEvent) => {
      if (!/^\S$/u.test(key) || ctrlKey || metaKey) return;
      if (target instanceof Element && target.closest("input, select, dialog")) return;
      (document.querySelector<HTMLElement>(".chat input") ?? document.querySelector("h1"))?.focus();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

function GameView({ table }: { table: Table }): JSX.Element {
  const { game, rules, cells, sent } = table;
  const [ply, show] = useShownPly(table);
  useTypingForChat();
  const wasMissed = missed.some(({ id }) => id === game.id);
  useEffect(() => void (wasMissed && forgetMissed(game.id)), [wasMissed]);
  const inThePast = ply < cells.length;
  const [{ answer, error, busy }, consult] = useCoach(game.id);
  const review = answer?.case === "review" ? answer.value : undefined;
  const hint =
    answer?.case === "hint" &&
    answer.value.revision === game.revision &&
    !inThePast &&
    !sent &&
    !game.ending
      ? answer.value
      : undefined;
  const needsFouls = inThePast && rules.renju === true;
  const pastFouls = useLoaded(
    async () => (needsFouls ? forbiddenCells(game.id) : undefined),
    [needsFouls],
  ).value;
  const near = game.yourSide || Side.A;
  const playOn = () =>
    findGame({
      case: "invite",
      value: {
        settings: { ruleset: rules, start: cells.slice(0, ply), graceMs: game.settings?.graceMs },
        side: sideOfPly(ply),
      },
    });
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
    <div class="game">
      <Title text={`${nameAt(game, Side.A)} v ${nameAt(game, Side.B)}`} quiet />
      <Seat table={table} side={other(near)} place="far" inThePast={inThePast} />
      <Board
        rules={rules}
        moves={sent && !inThePast ? [...cells, sent] : cells.slice(0, ply)}
        numbered={preferences.value.numbers}
        line={inThePast ? [] : game.ending?.line}
        forbidden={
          inThePast ? pointsOf(pastFouls?.[ply]) : sent || game.ending ? [] : game.turn?.forbidden
        }
        advice={hint?.cell ? [hint.cell] : review?.verdicts[ply - 1]?.better}
        foreseen={review?.verdicts[ply - 1]?.punishment}
        onPlay={
          table.isOurTurn && !inThePast && !sent ? (cell) => sendMove(table, cell) : undefined
        }
      />
      <Seat table={table} side={near} place="near" inThePast={inThePast} />
      <div class="panel">
        <Status table={table} />
        <SeriesScore table={table} />
        <OpenOffer table={table} />
        <Actions table={table}>
          {table.isCasualWithHouse && !game.ending && (
            <button
              disabled={!table.isOurTurn}
              aria-busy={busy}
              onClick={() => consult("hintGameId")}
            >
              Hint
            </button>
          )}
          {game.ending && !review && cells.length > 0 && (
            <button aria-busy={busy} onClick={() => consult("reviewGameId")}>
              {busy ? "Reviewing…" : "Review"}
            </button>
          )}
          {game.ending && (
            <a class="button" href={analysisPath(rules, cells, ply)}>
              Analyse
            </a>
          )}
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
        <Trouble error={error} />
        <div role="status" class="offers">
          {hint && <p class="advice">{inColours(hint.text, rules)}</p>}
        </div>
        {review && (
          <ReviewNotes table={table} review={review} ply={ply} onShow={show} onRetry={retry} />
        )}
        <Moves table={table} ply={ply} onShow={show} review={review} />
        <Chat table={table} />
        <Keepsakes table={table} />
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
  return table ? <GameView table={table} /> : null;
}
