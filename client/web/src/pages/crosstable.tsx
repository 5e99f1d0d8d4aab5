import type { JSX } from "preact";

import { range } from "../board/pieces";
import { account } from "../model/identity";
import { Note } from "../parts/basics";
import {
  Format,
  type Tournament,
  TournamentState,
  Tournament_SprtStatus_Verdict as Verdict,
} from "../protocol";
import { pointsText } from "../words";
import { EntrantName } from "./entrant";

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

function Score({
  met,
  withOpponent,
}: {
  met: Meeting | undefined;
  withOpponent: boolean;
}): JSX.Element {
  if (!met) return <td />;
  const { opponent, own, theirs } = met;
  if (opponent === undefined) return <td class="score">bye</td>;
  const against = withOpponent && <small>v {opponent + 1} </small>;
  if (own + theirs === 0) return <td class="score">{against}·</td>;
  return (
    <td class={`score ${own > theirs ? "won" : own < theirs ? "lost" : "drawn"}`}>
      {against}
      {pointsText(own)}–{pointsText(theirs)}
    </td>
  );
}

const verdicts: Partial<Record<Verdict, string>> = {
  [Verdict.ELO0]: "the lower Elo is accepted",
  [Verdict.ELO1]: "the higher Elo is accepted",
};

/** A column for each opponent; in a Swiss, for each round. */
export function Crosstable({ tournament }: { tournament: Tournament }): JSX.Element {
  const { standings, summary, sprt } = tournament;
  if (standings.length === 0) return <Note>Nobody has entered yet.</Note>;
  const meetings = meetingsOf(tournament);
  const byRound = summary?.settings?.format === Format.SWISS;
  const columns = range(
    summary?.state === TournamentState.OPEN
      ? 0
      : byRound
        ? summary.round
        : Math.min(standings.length, mostColumns),
  );
  return (
    <>
      <div class="sheet tight scrolls" tabIndex={0} role="group" aria-label="Standings">
        <table>
          <thead>
            <tr>
              <th>#</th>
              <th class="wide">Player</th>
              <th>Points</th>
              {columns.map((column) => (
                <th key={column} class="score">
                  {byRound ? "Round " : "v "}
                  {column + 1}
                </th>
              ))}
              <th>Won</th>
              <th>Drawn</th>
              <th>Lost</th>
              <th>Tiebreak</th>
            </tr>
          </thead>
          <tbody>
            {standings.map(({ player, points, tally, tiebreak, removed }, place) => (
              <tr key={player?.name} class={player?.name === account.name ? "own" : undefined}>
                <td>{place + 1}</td>
                <td class="wide">
                  <EntrantName tournament={summary?.id ?? ""} player={player} />{" "}
                  {removed && <span class="tag">removed</span>}
                </td>
                <td>
                  <b>{pointsText(points)}</b>
                </td>
                {columns.map((column) => (
                  <Score
                    key={column}
                    withOpponent={byRound}
                    met={meetings[place]?.find((met) =>
                      byRound ? met.round === column + 1 : met.opponent === column,
                    )}
                  />
                ))}
                <td>{tally?.wins}</td>
                <td>{tally?.draws}</td>
                <td>{tally?.losses}</td>
                <td>{tiebreak}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {sprt && (
        <Note>
          SPRT of <bdi>{sprt.name}</bdi>: LLR {sprt.llr.toFixed(2)}, bounds {sprt.lower.toFixed(2)}{" "}
          and {sprt.upper.toFixed(2)}; {verdicts[sprt.verdict] ?? "undecided"}.
        </Note>
      )}
    </>
  );
}
