import type { ComponentChildren } from "preact";

import { range } from "../board/pieces";
import type { Column } from "../parts/table";
import {
  Format,
  type Tournament,
  TournamentState,
  type TournamentSummary,
  type Tournament_Standing as Standing,
} from "../protocol";
import { pointsText } from "../words";
import { t } from "../words/language";

/** Beyond this many entrants, a column for each would be mostly empty and far too wide. */
const mostColumns = 32;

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

const versus = (place: number) =>
  t("versus the entrant in that place|v {place}", { place: place + 1 });

function scoreText({ opponent, own, theirs }: Meeting, withOpponent: boolean): ComponentChildren {
  if (opponent === undefined) return t("a round without an opponent|bye");
  const score = own + theirs === 0 ? "·" : `${pointsText(own)}–${pointsText(theirs)}`;
  return [withOpponent && <small>{versus(opponent)} </small>, score];
}

function scoreClass(met: Meeting | undefined): string {
  if (met?.opponent === undefined || met.own === met.theirs) return "score";
  return met.own > met.theirs ? "score won" : "score lost";
}

/** The points, and a column for each opponent; in a Swiss, for each round. */
export function crosstableColumns(
  tournament: Tournament,
  summary: TournamentSummary,
): Column<Standing>[] {
  const meetings = meetingsOf(tournament);
  const byRound = summary.settings?.format === Format.SWISS;
  const count = byRound ? summary.round : Math.min(meetings.length, mostColumns);
  const scores = range(summary.state === TournamentState.OPEN ? 0 : count).map(
    (column): Column<Standing> => {
      const metBy = (place: number) =>
        meetings[place]?.find((met) => (byRound ? met.round - 1 : met.opponent) === column);
      return {
        head: byRound ? t("Round {number}", { number: column + 1 }) : versus(column),
        class: "score",
        classOf: (_, place) => scoreClass(metBy(place)),
        cell: (_, place) => {
          const met = metBy(place);
          return met && scoreText(met, byRound);
        },
      };
    },
  );
  return [{ head: t("Points"), cell: ({ points }) => <b>{pointsText(points)}</b> }, ...scores];
}
