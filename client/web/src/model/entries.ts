// Where the person stands in the tournaments that they attend, and how those have ended.
import {
  Attendance,
  type Entry,
  type Tournament,
  TournamentState,
  type TournamentSummary,
} from "../protocol";
import { isolated } from "../words";
import { titleOf } from "../words/events";
import { t } from "../words/language";
import { changed } from "./changes";
import { link, listen } from "./connection";
import { account } from "./identity";
import { needName } from "./naming";
import { complain, notify } from "./notices";
import { Stored } from "./stored";

export type OwnEntry = Entry & { summary: TournamentSummary };

/** All of these are by the tournament's id. */
export const entries = new Map<string, OwnEntry>();
/** Those whose result the person has yet to look at. */
export const results = new Map<string, Tournament>();
/** From the links that the person has opened. One that is not listed cannot be entered without. */
export const codes = new Stored<Record<string, string>>("codes", {});
/** What this browser last knew, by which it tells what has happened while it was away. */
const known = new Stored<Record<string, { asking?: boolean; dismissed?: string }>>("attended", {});

export function isOver({ state }: TournamentSummary): boolean {
  return state === TournamentState.FINISHED || state === TournamentState.STOPPED;
}

export function attends(id = ""): boolean {
  return id in known.value;
}

export function attend(id: string, attendance: Attendance, code = codes.value[id]): void {
  needName()
    .then(() => link.ask("attend", { tournamentId: id, code, attendance }))
    .catch(complain);
}

/** The same for as long as an entry has nothing new to tell. */
export function newsOf({ summary, attendance, phase, opponent }: OwnEntry): string {
  return [
    summary.round,
    summary.paused,
    summary.nextRoundUnixMs,
    attendance,
    phase,
    opponent,
  ].join();
}

export function dismissEntry(entry: OwnEntry): void {
  known.update({
    [entry.summary.id]: { ...known.value[entry.summary.id], dismissed: newsOf(entry) },
  });
}

export function isDismissed(entry: OwnEntry): boolean {
  return known.value[entry.summary.id]?.dismissed === newsOf(entry);
}

export function forgetResult(id: string): void {
  results.delete(id);
  known.drop(id);
}

/** Enough standings to name everybody who shares first place. */
const mostWinners = 32;

function lookUp(id: string): void {
  link.ask("getTournament", { tournamentId: id, top: mostWinners }, "tournament").then(
    (tournament) => {
      const { summary, standings } = tournament;
      const own = standings.find(({ player }) => player?.name === account.name);
      if (!own) return void (entries.has(id) || forgetResult(id));
      if (summary && isOver(summary) && attends(id)) results.set(id, tournament);
      changed();
    },
    () => forgetResult(id),
  );
}

function onEntry(entry: OwnEntry): void {
  const { summary, attendance } = entry;
  const { id, state } = summary;
  const hasLeft = state === TournamentState.OPEN && attendance === Attendance.WITHDRAWN;
  entries.delete(id);
  if (hasLeft) return forgetResult(id);
  if (known.value[id]?.asking && attendance === Attendance.PRESENT)
    notify(t("You are admitted to {title}.", { title: isolated(titleOf(summary)) }), 10_000);
  known.update({ [id]: { ...known.value[id], asking: attendance === Attendance.ASKING } });
  if (isOver(summary)) lookUp(id);
  else entries.set(id, entry);
}

listen({
  welcome({ name, tournamentIds }) {
    for (const id of entries.keys()) if (!tournamentIds.includes(id)) entries.delete(id);
    if (!name) return results.clear();
    const ended = Object.keys(known.value).filter((id) => !tournamentIds.includes(id));
    ended.slice(-10).forEach(lookUp);
    known.set({ ...Object.fromEntries(tournamentIds.map((id) => [id, {}])), ...known.value });
  },
  entry: ({ summary, ...rest }) => summary && onEntry({ ...rest, summary }),
  tournamentChanged: (summary) => isOver(summary) && codes.drop(summary.id),
});

// The inbox tells of a start once it is near, and the server says nothing at that moment.
setInterval(() => entries.size > 0 && changed(), 60_000);
