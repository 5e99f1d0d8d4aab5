import { range } from "../board/pieces";
import type { Column } from "../parts/table";
import {
  Format,
  type Tournament,
  type TournamentSummary,
  type Tournament_Standing as Standing,
} from "../protocol";
import { isolated, pointsText } from "../words";
import { t } from "../words/language";

/** Beyond this many entrants, a column for each would be mostly empty and far too wide. */
const mostColumns = 32;

export const byeText = t("a round without an opponent|bye");
export const halfByeText = t("half-point bye");

interface Meeting {
  round: number;
  opponent?: number;
  own: number;
  theirs: number;
}

/** Each entrant's pairings, as that entrant sees them. */
function meetingsOf({ standings, pairings }: Tournament): Meeting[][] {
  const meetings = standings.map((): Meeting[] => []);
  for (const { round, first, second, tally } of pairings) {
    const { wins = 0, draws = 0, losses = 0 } = tally ?? {};
    const [own, theirs] = [wins + draws / 2, losses + draws / 2];
    meetings[first]?.push({ round, opponent: second, own, theirs });
    if (second !== undefined)
      meetings[second]?.push({ round, opponent: first, own: theirs, theirs: own });
  }
  return meetings;
}

function scoreText({ own, theirs }: Meeting): string {
  return own + theirs === 0 ? "·" : `${pointsText(own)}–${pointsText(theirs)}`;
}

function scoreClass(met: Meeting | undefined): string {
  if (met?.opponent === undefined || met.own === met.theirs) return "score";
  return met.own > met.theirs ? "score won" : "score lost";
}

/** A column for each opponent; in a Swiss, for each round. */
export function crosstableColumns(
  tournament: Tournament,
  summary: TournamentSummary,
): Column<Standing>[] {
  if (tournament.pairings.length === 0) return [];
  const meetings = meetingsOf(tournament);
  const nameAt = (place: number) => isolated(tournament.standings[place]?.player?.name);
  const byRound = summary.settings?.format === Format.SWISS;
  return range(byRound ? summary.round : Math.min(meetings.length, mostColumns)).map((column) => {
    const metBy = (place: number) =>
      meetings[place]?.find((met) => (byRound ? met.round - 1 : met.opponent) === column);
    return {
      head: byRound ? t("Round {number}", { number: column + 1 }) : nameAt(column),
      class: byRound ? "score" : "score named",
      classOf: (_, place) => scoreClass(metBy(place)),
      cell: ({ halfByes }, place) => {
        const met = metBy(place);
        if (!met)
          return (
            byRound && halfByes.includes(column + 1) && <small class="bye">{halfByeText}</small>
          );
        if (met.opponent === undefined) return <small class="bye">{byeText}</small>;
        return [scoreText(met), byRound && <small> {nameAt(met.opponent)}</small>];
      },
    };
  });
}
