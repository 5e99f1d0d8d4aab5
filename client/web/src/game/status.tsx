import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { link } from "../model/connection";
import { hasDraft, offersOf } from "../model/draft";
import { beforeOffers, sideOfPly } from "../model/game";
import type { Table } from "../model/table";
import { useTicks } from "../parts/hooks";
import { type Analysis_Hint as Hint, Side } from "../protocol";
import { RulesButton } from "../rules/button";
import { colourName, listed, moveName, nameAt, timeText } from "../words";
import { t } from "../words/language";
import { openingName } from "../words/named_openings";
import { stepText } from "../words/opening";
import { endingText, turnText } from "../words/play";
import { OpeningButtons } from "./opening";

/** The time for a first move or the last minutes of one without a clock, and to come back. */
function Deadlines({ table }: { table: Table }): JSX.Element {
  const { game } = table;
  const limitMs = game.ending ? undefined : game.timing?.moveLimitMs;
  const away = [Side.A, Side.B].filter((side) => table.graceMs(side) !== undefined);
  useTicks(limitMs !== undefined || away.length > 0, 500);
  const left = (ms = 0) => timeText(table.countdown(ms), false);
  return (
    <>
      {limitMs !== undefined && table.countdown(limitMs) <= 120_000 && (
        <small role="timer">{t("{time} left for this move", { time: left(limitMs) })}</small>
      )}
      {away.map((side) => (
        <small key={side} role="timer" class="away">
          {t("{name} is disconnected, and has {time} to come back.", {
            name: nameAt(game, side),
            time: left(table.graceMs(side)),
          })}
        </small>
      ))}
    </>
  );
}

/** While the page cannot vouch for what it shows of a game in play. */
function troubleText(table: Table): [string, string] | undefined {
  if (table.game.ending) return undefined;
  const isLost = link.state === "lost";
  const unsent = t("Move not sent yet");
  if (table.isUnsent) return [unsent, isLost ? t("The connection is lost. Trying again…") : ""];
  return isLost ? [t("The connection is lost"), t("Trying again…")] : undefined;
}

/** An opening is named for this many stones. */
const namedAfter = 3;

type Props = { table: Table; ply: number; hint?: Hint; remark?: string };

/** `ply` is how many moves are on the board. */
export function Status({ table, ply, hint, remark }: Props): JSX.Element {
  const { spoken: game, rules, cells, objection } = table;
  const box = useRef<HTMLDivElement>(null);
  const trouble = troubleText(table);
  const [headline, detail] = game.ending
    ? endingText(game, game.ending)
    : (trouble ?? stepText(game, hasDraft(table)) ?? turnText(game, table.actor));
  const last = cells[cells.length - 1];
  const named = ply >= namedAfter && game.turn?.named;
  const offers = cells.length === beforeOffers ? offersOf(table) : [];
  // The button is about to go, and the keyboard must not lose its place.
  const holdFocus = () => box.current?.focus({ preventScroll: true });
  const mood = game.ending ? " over" : trouble ? " cut-off" : table.isOurTurn ? " yours" : "";
  return (
    <div ref={box} tabIndex={-1} class={`status${mood}`}>
      <div>
        <div class="aside">
          {named && <span class="tag">{openingName(named)}</span>}
          <RulesButton rules={rules} />
        </div>
        <div role="status">
          {last && (
            <span class="unseen">
              {t("{colour} played {move}.", {
                colour: colourName(rules, sideOfPly(cells.length - 1)),
                move: moveName(last, rules),
              })}{" "}
            </span>
          )}
          <strong>{headline}</strong>{" "}
          <div class="detail">
            <span>{(!trouble && remark) || detail}</span>
            {objection && <span class="objection">{objection}</span>}
          </div>
          {offers.length > 0 && (
            <span class="unseen">
              {t("Offers: {cells}.", { cells: listed(offers.map((at) => moveName(at, rules))) })}
            </span>
          )}
        </div>
      </div>
      <OpeningButtons table={table} hint={hint} onPress={holdFocus} />
      <Deadlines table={table} />
    </div>
  );
}
