// The inbox's items about tournaments.
import { Countdown, EntryButtons, entryText } from "../events/entry";
import {
  type OwnEntry,
  dismissEntry,
  entries,
  forgetResult,
  isDismissed,
  newsOf,
  results,
} from "../model/entries";
import { account } from "../model/identity";
import { endPause, getReady, pause } from "../model/ladders";
import { askedIn } from "../model/latecomers";
import { pathTo, place, query } from "../model/place";
import { Attendance, Entry_Phase as Phase, type Tournament, TournamentState } from "../protocol";
import { isolated, paragraph } from "../words";
import { rankText, titleOf, winnersText } from "../words/events";
import { rich, t } from "../words/language";
import type { Item } from "./items";

/** How long before a start the inbox counts down to it. */
const noticeMs = 3_600_000;

function isShown(id: string): boolean {
  return place().name === id && !query().has("player");
}

function standing(entry: OwnEntry): Item | undefined {
  const { summary, attendance, phase } = entry;
  const { id, state, settings } = summary;
  const isDue = phase === Phase.AWAITED && entry.readyUnixMs + entry.forfeitUnixMs > 0;
  const isInvited = attendance === Attendance.INVITED;
  const isIn = state === TournamentState.OPEN && !isInvited && phase !== Phase.REMOVED;
  const start = isIn && settings && settings.startUnixMs > Date.now() && settings.startUnixMs;
  const isFarOff = Number(start) > Date.now() + noticeMs;
  const isOut = attendance === Attendance.WITHDRAWN && phase !== Phase.REMOVED;
  if (isOut || isFarOff || (!isDue && (isShown(id) || isDismissed(entry)))) return undefined;
  const title = isolated(titleOf(summary));
  const text = start
    ? rich("{title} starts in {time}.", { title, time: <Countdown to={start} /> })
    : entryText(entry);
  if (!text) return undefined;
  return {
    key: `entry ${id} ${newsOf(entry)}`,
    tone: isDue || isInvited ? "call" : undefined,
    text,
    detail: !start && !isInvited && title,
    step: { label: t("See it"), to: pathTo("tournaments", id) },
    answers: (
      <>
        <EntryButtons entry={entry} />
        {!isDue && <button onClick={() => dismissEntry(entry)}>{t("Dismiss")}</button>}
      </>
    ),
  };
}

function result([id, tournament]: [string, Tournament]): Item | undefined {
  const { summary } = tournament;
  if (!summary || isShown(id)) return undefined;
  const title = isolated(titleOf(summary));
  const end =
    summary.state === TournamentState.FINISHED
      ? t("{title} is over.", { title })
      : t("{title} has been called off.", { title });
  return {
    key: `over ${id}`,
    text: paragraph(end, rankText(tournament, account.name)),
    detail: winnersText(tournament),
    step: { label: t("See the result"), to: pathTo("tournaments", id) },
    answers: <button onClick={() => forgetResult(id)}>{t("Dismiss")}</button>,
  };
}

function latecomer([id, { summary, asking }]: [string, Tournament]): Item | undefined {
  if (!summary || isShown(id)) return undefined;
  return {
    key: `asking ${id} ${asking[0]}`,
    tone: "call",
    text: t("{name} asks to enter.", { name: isolated(asking[0]) }),
    detail: isolated(titleOf(summary)),
    step: { label: t("See it"), to: pathTo("tournaments", id) },
  };
}

function ladderPause(id: string): Item {
  return {
    key: `pause ${id}`,
    tone: "call",
    text: t("The tournament goes on in a moment."),
    step: { label: t("Not yet"), press: endPause },
    answers: (
      <button class="primary" onClick={() => getReady(id)}>
        {t("Ready now")}
      </button>
    ),
  };
}

export function tournamentItems(): (Item | "" | undefined)[] {
  const runningFirst = [...entries.values()].sort(
    (one, next) => next.summary.state - one.summary.state,
  );
  return [
    pause.ladder && ladderPause(pause.ladder),
    ...runningFirst.map(standing),
    ...[...askedIn].map(latecomer),
    ...[...results].map(result),
  ];
}
