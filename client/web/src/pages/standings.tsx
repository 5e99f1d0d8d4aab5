import type { JSX } from "preact";

import { account } from "../model/identity";
import { pathTo, query } from "../model/place";
import { Name, Note } from "../parts/basics";
import type { GameFilter } from "../parts/cards";
import { type Column, DataTable, placeColumn, tallyColumns } from "../parts/table";
import {
  Format,
  type Tournament,
  type TournamentSummary,
  type Tournament_SprtStatus as Sprt,
  Tournament_SprtStatus_Verdict as Verdict,
  type Tournament_Standing as Standing,
} from "../protocol";
import { isolated } from "../words";
import { locale, t } from "../words/language";
import { crosstableColumns } from "./crosstable";
import { ladderColumns } from "./ladder";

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

export function Standings({ tournament, summary }: Shown): JSX.Element {
  const { standings, sprt } = tournament;
  if (standings.length === 0) return <Note>{t("Nobody has entered yet.")}</Note>;
  const isLadder = summary.settings?.format === Format.LADDER;
  const entrant = ({ player, anchor, removed }: Standing) => (
    <>
      <Name player={player} to={entrantPath({ tournamentId: summary.id, name: player?.name })} />{" "}
      {anchor && <span class="tag">{t("an entrant whose rating is fixed|anchor")}</span>}{" "}
      {removed && <span class="tag">{t("an entrant|removed")}</span>}
    </>
  );
  const columns: Column<Standing>[] = [
    placeColumn,
    { head: t("Player"), class: "wide", cell: entrant },
    ...(isLadder ? ladderColumns : crosstableColumns(tournament, summary)),
    ...tallyColumns(({ tally }: Standing) => tally),
  ];
  if (!isLadder)
    columns.push({ head: t("Tiebreak"), cell: ({ tiebreak }) => tiebreak.toLocaleString(locale) });
  const isOwn = ({ player }: Standing) => player?.name === account.name;
  return (
    <>
      <DataTable label={t("Standings")} rows={standings} columns={columns} isOwn={isOwn} />
      {sprt && <SprtNote sprt={sprt} />}
    </>
  );
}
