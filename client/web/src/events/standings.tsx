import type { JSX } from "preact";

import { isOver } from "../model/entries";
import { account } from "../model/identity";
import { pathTo, query } from "../model/place";
import { Name, Note } from "../parts/basics";
import type { GameFilter } from "../parts/cards";
import { type Column, DataTable, rankColumn, tallyColumns } from "../parts/table";
import {
  Attendance,
  Format,
  type Player,
  Tournament_Ranking as Ranking,
  type Tournament,
  TournamentState,
  type TournamentSummary,
  type Tournament_SprtStatus as Sprt,
  Tournament_SprtStatus_Verdict as Verdict,
  type Tournament_Standing as Standing,
} from "../protocol";
import { isolated, paragraph, pointsText } from "../words";
import { locale, t } from "../words/language";
import { crosstableColumns } from "./crosstable";
import { Unable, ladderColumns } from "./ladder";
import { hasFormat } from "./rows";

/** A tournament, and its summary, which is then known to be there. */
export interface Shown {
  tournament: Tournament;
  summary: TournamentSummary;
}

/** One entrant's games, which a tournament's link names in its query. */
export function entrantPath({ tournamentId = "", name: player = "", losses }: GameFilter): string {
  const search = new URLSearchParams(losses ? { player, result: "loss" } : { player });
  return `${pathTo("tournaments", tournamentId)}?${search.toString()}`;
}

/** The reverse of `entrantPath`, for the page's own link. */
export function chosenGames(tournamentId: string): GameFilter {
  const name = query().get("player") ?? "";
  return { tournamentId, name, losses: name !== "" && query().get("result") === "loss" };
}

const verdicts: Partial<Record<Verdict, string>> = {
  [Verdict.ELO0]: t("The lower Elo is accepted."),
  [Verdict.ELO1]: t("The higher Elo is accepted."),
};

function SprtNote({ sprt: { name, llr, lower, upper, verdict } }: { sprt: Sprt }): JSX.Element {
  const fixed = (figure: number) =>
    figure.toLocaleString(locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const figures = {
    name: isolated(name),
    llr: fixed(llr),
    lower: fixed(lower),
    upper: fixed(upper),
  };
  return (
    <Note>
      {t("SPRT of {name}: LLR {llr}, bounds {lower} and {upper}.", figures)}{" "}
      {verdicts[verdict] ?? t("The test is undecided.")}
    </Note>
  );
}

const rankings: Partial<Record<Ranking, string>> = {
  [Ranking.SONNEBORN_BERGER]: t(
    "Equal points go by the tiebreak (Sonneborn-Berger): the points taken from each opponent, times that opponent’s points.",
  ),
  [Ranking.WINS]: t("Equal points go by the tiebreak, which is the number of wins."),
  [Ranking.ROUND_REACHED]: t("Players are ranked by the round that they have reached."),
};

const absences: Partial<Record<Attendance, string>> = {
  [Attendance.RESTING]: t("an entrant|resting"),
  [Attendance.WITHDRAWN]: t("an entrant|withdrawn"),
};

export const isOwn = ({ player }: { player?: Player }): boolean => player?.name === account.name;

export const pointsColumn: Column<{ points: number }> = {
  head: t("Points"),
  cell: ({ points }) => <b>{pointsText(points)}</b>,
};

function figureColumns({ tournament, summary }: Shown): Column<Standing>[] {
  if (hasFormat(summary, Format.LADDER)) return ladderColumns;
  if (hasFormat(summary, Format.KNOCKOUT))
    return [{ head: t("in a knock-out|Seed"), cell: ({ seed }) => seed }];
  return [
    pointsColumn,
    { head: t("Tiebreak"), cell: ({ tiebreak }) => tiebreak.toLocaleString(locale) },
    ...crosstableColumns(tournament, summary),
  ];
}

export function Standings(shown: Shown): JSX.Element {
  const { tournament, summary } = shown;
  const { standings, sprt, ranking } = tournament;
  if (standings.length === 0) return <Note>{t("Nobody has entered yet.")}</Note>;
  const isLive = !isOver(summary);
  const entrant = ({ player, anchor, removed, attendance, streak, version }: Standing) => {
    const absence = (isLive || attendance === Attendance.WITHDRAWN) && absences[attendance];
    const tag = removed ? t("an entrant|removed") : absence;
    return (
      <>
        <Name player={player} to={entrantPath({ tournamentId: summary.id, name: player?.name })} />{" "}
        {anchor && <span class="tag">{t("an entrant whose rating is fixed|anchor")}</span>}{" "}
        {tag && <span class="tag">{tag}</span>} <Unable version={version} />{" "}
        {isLive && streak >= 2 && (
          <span class="tag live">
            {t("{streak, plural, one {# win running} other {# wins running}}", { streak })}
          </span>
        )}
      </>
    );
  };
  const names = { head: t("Player"), class: "wide", cell: entrant };
  if (summary.state === TournamentState.OPEN)
    return <DataTable label={t("Standings")} rows={standings} columns={[names]} isOwn={isOwn} />;
  const tallies = tallyColumns(({ tally }: Standing) => tally);
  const columns = [rankColumn, names, ...figureColumns(shown), ...tallies];
  const rules = paragraph(
    hasFormat(summary, Format.ARENA) &&
      t("A win is 2 points and a draw 1. Both are doubled after two wins running."),
    rankings[ranking],
  );
  return (
    <>
      <DataTable label={t("Standings")} rows={standings} columns={columns} isOwn={isOwn} />
      {sprt ? (
        <SprtNote sprt={sprt} />
      ) : (
        rules && (
          <p>
            <small>{rules}</small>
          </p>
        )
      )}
    </>
  );
}
