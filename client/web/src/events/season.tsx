import type { JSX } from "preact";

import { link } from "../model/connection";
import { pathTo } from "../model/place";
import { DeadEnd, LinkButton, Name, Title } from "../parts/basics";
import { useLoaded } from "../parts/hooks";
import { type Column, DataTable, rankColumn, tallyColumns } from "../parts/table";
import { type Season_Standing as Standing, TournamentState } from "../protocol";
import { isolated, pointsText } from "../words";
import { titleOf } from "../words/events";
import { t } from "../words/language";
import { TournamentRows, startOf } from "./rows";
import { isOwn, pointsColumn } from "./standings";

export function seasonPath(season: string): string {
  return `${pathTo("tournaments")}?${new URLSearchParams({ season }).toString()}`;
}

type CopiesProps = {
  of: "tournaments" | "seasons";
  name: string;
  dates?: boolean;
  table?: boolean;
};

/** Ways to take its dates and its table away. */
export function Copies({ of, name, dates, table }: CopiesProps): JSX.Element {
  const file = (type: string, label: string) => (
    <a
      class="button slim"
      href={pathTo("api", "v1", of, `${name}.${type}`)}
      download={`${name}.${type}`}
    >
      {label}
    </a>
  );
  return (
    <p class="buttons">
      {dates && file("ics", t("Add to calendar"))}
      {table && file("csv", t("Download as CSV"))}
      {table && (
        <button class="slim" onClick={() => print()}>
          {t("Print")}
        </button>
      )}
    </p>
  );
}

export function SeasonPage({ name }: { name: string }): JSX.Element | null {
  const { value, error } = useLoaded(() => link.ask("getSeason", { name }, "season"), []);
  const way = <LinkButton to={pathTo("tournaments")} label={t("Tournaments")} primary />;
  if (error)
    return (
      <DeadEnd title={name} way={way}>
        {error.message}
      </DeadEnd>
    );
  if (!value) return null;
  const { events, standings } = value;
  const columns: Column<Standing>[] = [
    rankColumn,
    { head: t("Player"), class: "wide", cell: ({ player }) => <Name player={player} unrated /> },
    pointsColumn,
    { head: t("how many|Events"), cell: (standing) => standing.events },
    ...events.flatMap((event, place) => {
      if (event.state === TournamentState.OPEN) return [];
      const cell = ({ byEvent: { [place]: points } }: Standing) =>
        points !== undefined && pointsText(points);
      return { head: isolated(titleOf(event)), class: "score named", cell };
    }),
    ...tallyColumns(({ tally }: Standing) => tally),
  ];
  const table = standings.length > 0;
  return (
    <div class="event">
      <Title text={t("Season: {name}", { name: isolated(value.name) })} />
      {table && <DataTable label={t("Standings")} rows={standings} {...{ columns, isOwn }} />}
      <p>
        <small>
          {t("The points of its events are added up. Equal points go by the number of wins.")}
        </small>
      </p>
      <Copies
        of="seasons"
        name={value.name}
        dates={events.some((each) => startOf(each) > 0)}
        table={table}
      />
      <section>
        <h2>{t("Tournaments")}</h2>
        <TournamentRows tournaments={events} />
      </section>
    </div>
  );
}
