import type { JSX } from "preact";

import { account } from "../model/identity";
import { pathTo } from "../model/place";
import { Name, Note } from "../parts/basics";
import type { GameFilter } from "../parts/cards";
import { type Column, DataTable, placeColumn, tallyColumns } from "../parts/table";
import {
  Format,
  type Tournament,
  type TournamentSummary,
  Tournament_SprtStatus_Verdict as Verdict,
  type Tournament_Standing as Standing,
} from "../protocol";
import { crosstableColumns } from "./crosstable";
import { ladderColumns } from "./ladder";

/** A tournament, and its summary, which is then known to be there. */
export interface Shown {
  tournament: Tournament;
  summary: TournamentSummary;
}

/** One entrant's games, which a tournament's link names in its query. */
export function entrantPath({ tournamentId = "", name: player = "", losses }: GameFilter): string {
  const query = new URLSearchParams(losses ? { player, result: "loss" } : { player });
  return `${pathTo("tournaments", tournamentId)}?${query.toString()}`;
}

/** The reverse of `entrantPath`, for the page's own link. */
export function chosenGames(tournamentId: string): GameFilter {
  const query = new URLSearchParams(location.search);
  const name = query.get("player") ?? "";
  return { tournamentId, name, losses: name !== "" && query.get("result") === "loss" };
}

const verdicts: Partial<Record<Verdict, string>> = {
  [Verdict.ELO0]: "the lower Elo is accepted",
  [Verdict.ELO1]: "the higher Elo is accepted",
};

export function Standings({ tournament, summary }: Shown): JSX.Element {
  const { standings, sprt } = tournament;
  if (standings.length === 0) return <Note>Nobody has entered yet.</Note>;
  const isLadder = summary.settings?.format === Format.LADDER;
  const entrant = ({ player, anchor, removed }: Standing) => (
    <>
      <Name player={player} to={entrantPath({ tournamentId: summary.id, name: player?.name })} />{" "}
      {anchor && <span class="tag">anchor</span>} {removed && <span class="tag">removed</span>}
    </>
  );
  const columns: Column<Standing>[] = [
    placeColumn,
    { head: "Player", class: "wide", cell: entrant },
    ...(isLadder ? ladderColumns : crosstableColumns(tournament, summary)),
    ...tallyColumns(({ tally }: Standing) => tally),
  ];
  if (!isLadder) columns.push({ head: "Tiebreak", cell: ({ tiebreak }) => tiebreak });
  const isOwn = ({ player }: Standing) => player?.name === account.name;
  return (
    <>
      <DataTable label="Standings" rows={standings} columns={columns} isOwn={isOwn} />
      {sprt && (
        <Note>
          SPRT of <bdi>{sprt.name}</bdi>: LLR {sprt.llr.toFixed(2)}, bounds {sprt.lower.toFixed(2)}{" "}
          and {sprt.upper.toFixed(2)}; {verdicts[sprt.verdict] ?? "undecided"}.
        </Note>
      )}
    </>
  );
}
