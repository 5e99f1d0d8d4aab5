// What the first page offers to whoever waits: for an opponent, or for moves in slow games.
import type { JSX } from "preact";

import { boardOf, isSlow, nameOf } from "../catalog";
import { account } from "../model/identity";
import { pathTo } from "../model/place";
import { ownGames } from "../model/tables";
import { acceptListing, findGame } from "../model/waits";
import { Delayed } from "../parts/bars";
import { Name } from "../parts/basics";
import { useTicks } from "../parts/hooks";
import { chosenSide, chosenTerms, setup } from "../parts/setup";
import type { Listing, Lobby } from "../protocol";
import { other, playerOf, settingsText, timeText } from "../words";

/** A phone that is put away drops its connection, and neither a friend nor the computer minds. */
export const patientGraceMs = 10 * 60_000;

export function challengeHouse(opponent: string): void {
  const { clock } = setup.value;
  const settings = chosenTerms({ graceMs: patientGraceMs, clock: isSlow(clock) ? {} : clock });
  findGame({ case: "seek", value: { settings, opponent, side: chosenSide() } });
}

function gameOf({ settings }: Listing): string | undefined {
  return settings?.ruleset && nameOf(boardOf(settings.ruleset));
}

/** Others' seeks for the same game on other terms; without any, the computer. */
export function Meanwhile({ lobby }: { lobby: Lobby }): JSX.Element | null {
  const own = lobby.seeks.find(({ owner }) => owner?.name === account.name);
  if (!own) return null;
  const near = lobby.seeks.filter(
    (seek) => seek.owner?.name !== account.name && gameOf(seek) === gameOf(own),
  );
  const computer = lobby.house.find(({ level }) => level === "classic") ?? lobby.house[0];
  return (
    <div class="bars" role="status">
      {near.slice(0, 2).map((seek) => (
        <div key={seek.listingId} class="bar">
          <span>
            A near match: <Name player={seek.owner} /> wants {settingsText(seek.settings)}
          </span>
          <button class="primary" onClick={() => acceptListing(seek)}>
            Play that instead
          </button>
        </div>
      ))}
      {near.length === 0 && computer && (
        <Delayed ms={4000}>
          <div class="bar">
            <span>Nobody has come yet. Your seek stays open while you watch or play.</span>
            <button onClick={() => challengeHouse(computer.name)}>
              Play the computer meanwhile
            </button>
          </div>
        </Delayed>
      )}
    </div>
  );
}

export function OwnGames(): JSX.Element | null {
  const slow = ownGames().filter((table) => table.isSlow);
  useTicks(slow.length > 0, 1000);
  if (slow.length === 0) return null;
  return (
    <section>
      <h2>Your slow games</h2>
      <ul class="rows">
        {slow.map((table) => (
          <li key={table.game.id}>
            <a href={pathTo("games", table.game.id)}>
              <div>
                <Name player={playerOf(table.game, other(table.game.yourSide))} plain />
                <small>{settingsText(table.game.settings)}</small>
              </div>
              <span class={table.isOurTurn ? "tag live" : "tag"}>
                {table.isOurTurn ? "your turn" : "their turn"}, {timeText(table.clock(table.actor))}{" "}
                left
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
