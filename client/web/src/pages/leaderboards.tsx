import type { JSX } from "preact";

import { nameOf, rulesNamed } from "../catalog";
import { link } from "../model/connection";
import { pathTo } from "../model/place";
import { Listed, Name, Note, Title, Trouble } from "../parts/basics";
import { useList, useLoaded } from "../parts/hooks";
import { chosenRules } from "../parts/setup";
import { type Column, DataTable, placeColumn, tallyColumns } from "../parts/table";
import type { Leaderboard_Entry } from "../protocol";
import { ratingText, rulesTitle } from "../words";

const columns: Column<Leaderboard_Entry>[] = [
  placeColumn,
  { head: "Player", class: "wide", cell: ({ player }) => <Name player={player} unrated /> },
  { head: "Rating", cell: ({ player }) => <b>{ratingText(player)}</b> },
  ...tallyColumns((entry: Leaderboard_Entry) => entry),
];

function Leaders({ game }: { game: string }): JSX.Element {
  const list = useList(
    50,
    async (page) => link.ask("getLeaderboard", { page, ruleset: rulesNamed(game) }, "leaderboard"),
    ({ entries }) => entries,
  );
  return (
    <Listed list={list} empty="Nobody has finished a public game of this yet.">
      {(entries) => <DataTable rows={entries} columns={columns} />}
    </Listed>
  );
}

export function LeaderboardsPage({ name }: { name: string }): JSX.Element {
  const { value, error } = useLoaded(() => link.ask("listRulesets", {}, "rulesetList"), []);
  const played = value?.rulesets.map(nameOf);
  const game = name || (played?.find((each) => each === nameOf(chosenRules())) ?? played?.[0]);
  return (
    <div class="narrow">
      <Title text="Leaderboards" />
      <Trouble error={error} />
      <ul class="chips">
        {played?.map((each) => (
          <li key={each}>
            <a
              href={pathTo("leaderboards", each)}
              aria-current={each === game ? "page" : undefined}
            >
              {rulesTitle(rulesNamed(each))}
            </a>
          </li>
        ))}
      </ul>
      {game ? (
        <Leaders key={game} game={game} />
      ) : (
        played && <Note>No public game has finished yet.</Note>
      )}
      {game && <Note>A rating with a question mark rests on few games.</Note>}
    </div>
  );
}
