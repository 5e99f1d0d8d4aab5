import type { JSX } from "preact";

import { account } from "../model/identity";
import { Note } from "../parts/basics";
import { Chart } from "../parts/chart";
import type { Tournament, Tournament_Standing as Standing, Tournament_Version } from "../protocol";
import { EntrantName } from "./entrant";

function ratingOf({ rating, error, games }: Tournament_Version, anchor: boolean): string {
  if (anchor) return `${Math.round(rating)}`;
  return games > 0 ? `${Math.round(rating)} ± ${Math.round(error)}` : "none yet";
}

/** Those that have played, oldest first. */
function versionsOf({ earlier, version }: Standing): Tournament_Version[] {
  return [...earlier, ...(version ? [version] : [])].filter(({ games }) => games > 0);
}

function Trend({ standing }: { standing: Standing }): JSX.Element | null {
  const ratings = versionsOf(standing).map(({ rating }) => Math.round(rating));
  if (ratings.length < 2) return null;
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  // A few points either way are not drawn as a cliff.
  const span = Math.max(high - low, 200);
  return (
    <Chart
      label={`Ratings by version: ${ratings.join(", ")}`}
      heights={ratings.map((rating) => 0.5 + (rating - (low + high) / 2) / span)}
      marked={ratings.map((_, index) => index)}
    />
  );
}

export function LadderTable({ tournament }: { tournament: Tournament }): JSX.Element {
  const { standings, summary } = tournament;
  if (standings.length === 0) return <Note>Nobody has entered yet.</Note>;
  return (
    <div class="sheet tight scrolls" tabIndex={0} role="group" aria-label="Standings">
      <table>
        <thead>
          <tr>
            <th>#</th>
            <th class="wide">Player</th>
            <th>Rating</th>
            <th>Progress</th>
            <th>Won</th>
            <th>Drawn</th>
            <th>Lost</th>
          </tr>
        </thead>
        <tbody>
          {standings.map((standing, place) => {
            const { player, version, anchor, tally, removed } = standing;
            return (
              <tr key={player?.name} class={player?.name === account.name ? "own" : undefined}>
                <td>{place + 1}</td>
                <td class="wide">
                  <EntrantName tournament={summary?.id ?? ""} player={player} />{" "}
                  {anchor && <span class="tag">anchor</span>}{" "}
                  {removed && <span class="tag">removed</span>}
                </td>
                <td>
                  <b>{version && ratingOf(version, anchor)}</b>
                </td>
                <td class="trend">
                  <Trend standing={standing} />
                </td>
                <td>{tally?.wins}</td>
                <td>{tally?.draws}</td>
                <td>{tally?.losses}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

/** One entrant's versions, the latest first. */
export function Versions({ standing }: { standing: Standing }): JSX.Element | null {
  const versions = versionsOf(standing).reverse();
  if (versions.length === 0) return null;
  return (
    <div class="sheet tight scrolls" tabIndex={0} role="group" aria-label="Versions">
      <table>
        <thead>
          <tr>
            <th class="wide">Version</th>
            <th>Rating</th>
            <th>Games</th>
          </tr>
        </thead>
        <tbody>
          {versions.map((version, index) => (
            <tr key={index}>
              <td class="wide">
                <bdi>{version.name || "unnamed"}</bdi>{" "}
                {version === standing.version && <span class="tag">latest</span>}
              </td>
              <td>{ratingOf(version, standing.anchor)}</td>
              <td>{version.games}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
