import type { JSX } from "preact";

import { nameOf } from "../catalog";
import { pathTo } from "../model/place";
import { leaders, playedRulesets } from "../net/api";
import { Listed, Name, Note, Title, Trouble } from "../parts/basics";
import { useList, useLoaded } from "../parts/hooks";
import { chosenRules } from "../parts/setup";
import { ratingText, rulesTitle } from "../words";

function Leaders({ game }: { game: string }): JSX.Element {
  const list = useList((cursor) => leaders(game, cursor), 50, []);
  return (
    <Listed list={list} empty="Nobody has finished a public game of this yet.">
      {(entries) => (
        <div class="sheet tight">
          <table>
            <thead>
              <tr>
                <th>#</th>
                <th class="wide">Player</th>
                <th>Rating</th>
                <th>Won</th>
                <th>Drawn</th>
                <th>Lost</th>
              </tr>
            </thead>
            <tbody>
              {entries.map(({ player, wins, draws, losses }, place) => (
                <tr key={player.name}>
                  <td>{place + 1}</td>
                  <td class="wide">
                    <Name player={{ ...player, rating: null }} />
                  </td>
                  <td>
                    <b>{ratingText(player)}</b>
                  </td>
                  <td>{wins}</td>
                  <td>{draws}</td>
                  <td>{losses}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Listed>
  );
}

export function LeaderboardsPage({ name }: { name: string }): JSX.Element {
  const { value: played, error } = useLoaded(playedRulesets, []);
  const chosen = played?.find((rules) => rules.name === nameOf(chosenRules()));
  const game = name || (chosen ?? played?.[0])?.name;
  return (
    <div class="narrow">
      <Title text="Leaderboards" />
      <Trouble error={error} />
      <ul class="chips">
        {played?.map((rules) => (
          <li key={rules.name}>
            <a
              href={pathTo("leaderboards", rules.name)}
              aria-current={rules.name === game ? "page" : undefined}
            >
              {rulesTitle(rules)}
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
