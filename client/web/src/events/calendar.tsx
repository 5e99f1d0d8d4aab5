import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import { entries, isOver } from "../model/entries";
import { account } from "../model/identity";
import { query } from "../model/place";
import { Listed, Title } from "../parts/basics";
import { useList, useLobby, useThrottled } from "../parts/hooks";
import { TournamentState, type TournamentSummary } from "../protocol";
import { isolated } from "../words";
import { t } from "../words/language";
import { Creation } from "./creation";
import { TournamentRows, startOf } from "./rows";
import { SeasonPage, seasonPath } from "./season";

function Groups({ all }: { all: TournamentSummary[] }): JSX.Element {
  const byStart = [...all].sort((one, next) => Number(startOf(one) - startOf(next)));
  const groups: [string, TournamentSummary[]][] = [
    [t("tournaments|Running"), all.filter(({ state }) => state === TournamentState.RUNNING)],
    [t("tournaments|Coming"), byStart.filter(({ state }) => state === TournamentState.OPEN)],
    [
      t("tournaments|Over"),
      all.filter(isOver).sort((one, next) => Number(startOf(next) - startOf(one))),
    ],
  ];
  const seasons = new Map(
    all.map(({ settings }) => [settings?.season.toLowerCase(), settings?.season]),
  );
  return (
    <>
      <ul class="chips">
        {[...seasons.values()].map(
          (name) =>
            name && (
              <li key={name}>
                <a href={seasonPath(name)}>{t("Season: {name}", { name: isolated(name) })}</a>
              </li>
            ),
        )}
      </ul>
      {groups.map(
        ([heading, some]) =>
          some.length > 0 && (
            <section key={heading}>
              <h2>{heading}</h2>
              <TournamentRows tournaments={some} />
            </section>
          ),
      )}
    </>
  );
}

function Calendar(): JSX.Element {
  const [creating, setCreating] = useState(false);
  const current = useLobby()?.tournaments ?? [];
  const list = useList(
    30,
    (page) => link.ask("listTournaments", { page }, "tournamentList"),
    ({ tournaments }) => tournaments,
    [useThrottled(current.map(({ id }) => id).join(), 3000)],
  );
  // The list is by the time of creation, so an event that was announced early may be far down it.
  const own = [...entries.values()].map(({ summary }) => summary);
  const all = new Map([...own, ...(list.value ?? []), ...current].map((each) => [each.id, each]));
  return (
    <div class="narrow calendar">
      <header>
        <Title text={t("Tournaments")} />
        {!account.watchOnly && (
          <button class="primary" onClick={() => setCreating(true)}>
            {t("New tournament")}
          </button>
        )}
      </header>
      {creating && <Creation onClose={() => setCreating(false)} />}
      <Listed
        list={{ ...list, value: list.value && [...all.values()] }}
        empty={t("There has been none yet. Create one, and send its link round.")}
      >
        {(tournaments) => <Groups all={tournaments} />}
      </Listed>
    </div>
  );
}

export function TournamentsPage(): JSX.Element {
  const season = query().get("season");
  return season ? <SeasonPage key={season} name={season} /> : <Calendar />;
}
