// What the first page offers to whoever waits: for an opponent, or for moves in slow games.
import type { JSX } from "preact";

import { boardOf, isSlow, nameOf } from "../catalog";
import { opponentOf } from "../model/game";
import { account } from "../model/identity";
import { pathTo } from "../model/place";
import { ownGames } from "../model/tables";
import { acceptListing, patientGraceMs, seek } from "../model/waits";
import { Bar, Delayed } from "../parts/bars";
import { Name } from "../parts/basics";
import { useTicks } from "../parts/hooks";
import { chosenSide, chosenTerms, setup } from "../parts/setup";
import type { Listing, Lobby } from "../protocol";
import { settingsText, timeText } from "../words";

export function challengeHouse(name: string): void {
  const { clock } = setup.value;
  const settings = chosenTerms({ graceMs: patientGraceMs, clock: isSlow(clock) ? {} : clock });
  seek(settings, { name, house: true }, chosenSide());
}

function gameOf({ settings }: Listing): string | undefined {
  return settings?.ruleset && nameOf(boardOf(settings.ruleset));
}

/** Others' seeks for the same game on other terms; without any, the computer. */
export function Meanwhile({ lobby }: { lobby: Lobby }): JSX.Element | null {
  const own = lobby.seeks.find(({ owner }) => owner?.name === account.name);
  if (!own) return null;
  const near = lobby.seeks.filter(
    (each) => each.owner?.name !== account.name && gameOf(each) === gameOf(own),
  );
  const computer = lobby.house.find(({ level }) => level === "classic") ?? lobby.house[0];
  return (
    <div class="bars" role="status">
      {near.slice(0, 2).map((listing) => (
        <Bar
          key={listing.listingId}
          text={[
            "A near match: ",
            <Name player={listing.owner} />,
            ` wants ${settingsText(listing.settings)}`,
          ]}
        >
          <button class="primary" onClick={() => acceptListing(listing)}>
            Play that instead
          </button>
        </Bar>
      ))}
      {near.length === 0 && computer && (
        <Delayed ms={4000}>
          <Bar text="Nobody has come yet. Your seek stays open while you watch or play.">
            <button onClick={() => challengeHouse(computer.name)}>
              Play the computer meanwhile
            </button>
          </Bar>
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
                <Name player={opponentOf(table.game)} plain />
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
