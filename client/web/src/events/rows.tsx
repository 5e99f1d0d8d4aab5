// A tournament at a glance.
import type { JSX } from "preact";

import { entries, isOver } from "../model/entries";
import { pathTo } from "../model/place";
import { Attendance, Format, TournamentState, type TournamentSummary } from "../protocol";
import { settingsText } from "../words";
import { formats, startText, titleOf } from "../words/events";
import { t } from "../words/language";

const states: Partial<Record<TournamentState, string>> = {
  [TournamentState.OPEN]: t("a tournament|taking entrants"),
  [TournamentState.RUNNING]: t("a tournament|live"),
  [TournamentState.FINISHED]: t("a tournament|finished"),
  [TournamentState.STOPPED]: t("a tournament|called off"),
};

export function hasFormat({ settings }: TournamentSummary, ...some: Format[]): boolean {
  return some.some((format) => format === settings?.format);
}

export function hasRounds(summary: TournamentSummary): boolean {
  return hasFormat(summary, Format.SWISS, Format.KNOCKOUT) || !!summary.settings?.rounds;
}

export function takesEntrants(summary: TournamentSummary): boolean {
  return hasFormat(summary, Format.LADDER, Format.ARENA)
    ? !isOver(summary)
    : summary.state === TournamentState.OPEN;
}

function stageOf(summary: TournamentSummary): string | undefined {
  const { settings, state, paused } = summary;
  if (isOver(summary))
    return hasFormat(summary, Format.LADDER) ? t("a tournament|closed") : states[state];
  if (paused) return t("a tournament|paused");
  const isForAll = takesEntrants(summary) && settings?.listed && !settings.top;
  return isForAll ? t("a tournament|open to all") : states[state];
}

export function Facts({ summary }: { summary: TournamentSummary }): JSX.Element {
  const { settings, state, entrants, round, gamesFinished: done, gamesPlanned } = summary;
  const isRunning = state === TournamentState.RUNNING;
  const rounds = settings?.rounds ?? 0;
  const facts = [
    settings && formats.get(settings.format),
    settingsText(settings?.game),
    t("{count, plural, one {# entrant} other {# entrants}}", { count: entrants }),
    state === TournamentState.OPEN &&
      rounds > 0 &&
      t("{count, plural, one {# round} other {# rounds}}", { count: rounds }),
    isRunning && rounds > 0 && t("round {round} of {rounds}", { round, rounds }),
    isRunning && gamesPlanned > 0
      ? t("{done, number} of {count, plural, one {# game} other {# games}}", {
          done,
          count: gamesPlanned,
        })
      : state !== TournamentState.OPEN &&
        t("{count, plural, one {# game} other {# games}}", { count: done }),
  ];
  return (
    <small>
      <span class={isOver(summary) ? "tag" : "tag live"}>{stageOf(summary)}</span>{" "}
      {facts.filter(Boolean).join(" · ")}
    </small>
  );
}

/** When it started, or is to start. 0 if that is not known. */
export function startOf({ startedUnixMs, settings }: TournamentSummary): bigint {
  return startedUnixMs || (settings?.startUnixMs ?? 0n);
}

export function TournamentRows({ tournaments }: { tournaments: TournamentSummary[] }): JSX.Element {
  return (
    <ul class="rows">
      {tournaments.map((summary) => (
        <li key={summary.id}>
          <a href={pathTo("tournaments", summary.id)}>
            <div>
              <b>
                <bdi>{titleOf(summary)}</bdi>{" "}
                {entries.get(summary.id)?.attendance === Attendance.PRESENT && (
                  <span class="tag">{t("a tournament|entered")}</span>
                )}
              </b>
              {startOf(summary) > 0 && <time>{startText(startOf(summary))}</time>}
              <Facts summary={summary} />
            </div>
          </a>
        </li>
      ))}
    </ul>
  );
}
