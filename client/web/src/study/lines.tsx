import type { JSX } from "preact";

import { range } from "../board/pieces";
import { preferences } from "../model/preferences";
import { worthOf } from "../outlook";
import { Select, Toggle } from "../parts/fields";
import type { Cell, Ruleset } from "../protocol";
import { cellName, moveName } from "../words";
import { t } from "../words/language";
import { type Search, isAtFifthMove } from "./hooks";

const mostInView = 7;
const mostFifthMoves = 12;

interface Props {
  rules: Ruleset;
  /** Those on the board. */
  played: Cell[];
  search: Search;
  /** With the line's place in the list, or nothing once it is no longer pointed at. */
  onPoint: (index: number | undefined) => void;
  onPlay: (line: Cell[]) => void;
}

/** The best moves for the side to move, each with its value and how play may go on. */
export function Lines({ rules, played, search, onPoint, onPlay }: Props): JSX.Element {
  const { count, found, busy, deepen } = search;
  const { bestMoves } = preferences.value;
  const isFifth = isAtFifthMove(rules, played);
  return (
    <section class="lines" aria-label={t("Best moves")}>
      <header>
        <Toggle label={t("Best moves")} of="bestMoves" />
        <small class={busy ? "waiting" : undefined}>
          {busy
            ? t("for moves|Searching…")
            : found?.settled && t("a search that more time would not change|Settled")}
        </small>
        {found && !found.settled && (
          <button class="slim" aria-disabled={busy} onClick={() => busy || deepen()}>
            {t("search on|Deeper")}
          </button>
        )}
      </header>
      {bestMoves && isFifth && (
        <div class="fifth">
          <small>{t("Of fifth moves that mirror each other, one is listed.")}</small>
          <Select
            bare
            label={t("How many fifth moves")}
            value={`${count}`}
            options={range(mostFifthMoves).map((index) => [
              `${index + 1}`,
              t("how many moves to list|Best {count}", { count: index + 1 }),
            ])}
            onSet={(wanted) => preferences.update({ fifthMoves: Number(wanted) })}
          />
        </div>
      )}
      {bestMoves && (
        <ol style={{ "--lines": isFifth ? count : Math.min(count, mostInView) }}>
          {found?.lines.map(({ moves, outlook, toTheEnd }, index) => {
            const [first = {}, ...rest] = moves;
            const { kind, text } = worthOf(outlook);
            return (
              <li key={index}>
                <button
                  onClick={() => onPlay(moves)}
                  onPointerMove={(event) => event.pointerType === "mouse" && onPoint(index)}
                  onPointerLeave={() => onPoint(undefined)}
                  onFocus={(event) =>
                    event.currentTarget.matches(":focus-visible") && onPoint(index)
                  }
                  onBlur={() => onPoint(undefined)}
                >
                  <b>{moveName(first, rules)}</b> <span class={`worth ${kind}`}>{text}</span>{" "}
                  <small class={toTheEnd ? "whole" : undefined}>
                    {rest.map((cell) => cellName(cell, rules)).join(" ")}
                  </small>
                </button>
              </li>
            );
          })}
        </ol>
      )}
    </section>
  );
}
