// What the first page offers to whoever waits: for an opponent, or for moves in slow games.
import type { JSX } from "preact";

import { boardOf, isSlow, nameOf } from "../catalog";
import { opponentOf } from "../model/game";
import { account } from "../model/identity";
import { pathTo } from "../model/place";
import type { Table } from "../model/table";
import { ownGames } from "../model/tables";
import { acceptListing, patientGraceMs, seek } from "../model/waits";
import { Bar, Delayed } from "../parts/bars";
import { Name } from "../parts/basics";
import { useTicks } from "../parts/hooks";
import { chosenSide, chosenTerms, setup } from "../parts/setup";
import type { Listing, Lobby } from "../protocol";
import { settingsText, timeText } from "../words";
import { rich, t } from "../words/language";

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
          text={rich("A near match: {name} wants {game}", {
            name: <Name player={listing.owner} />,
            game: settingsText(listing.settings),
          })}
        >
          <button class="primary" onClick={() => acceptListing(listing)}>
            {t("Play that instead")}
          </button>
        </Bar>
      ))}
      {near.length === 0 && computer && (
        <Delayed ms={4000}>
          <Bar text={t("Nobody has come yet. Your seek stays open while you watch or play.")}>
            <button onClick={() => challengeHouse(computer.name)}>
              {t("Play the computer meanwhile")}
            </button>
          </Bar>
        </Delayed>
      )}
    </div>
  );
}

function turnText(table: Table): string {
  const time = timeText(table.clock(table.actor));
  return table.isOurTurn
    ? t("your turn, {time} left", { time })
    : t("their turn, {time} left", { time });
}

export function OwnGames(): JSX.Element | null {
  const slow = ownGames().filter((table) => table.isSlow);
  useTicks(slow.length > 0, 1000);
  if (slow.length === 0) return null;
  return (
    <section>
      <h2>{t("Your slow games")}</h2>
      <ul class="rows">
        {slow.map((table) => (
          <li key={table.game.id}>
            <a href={pathTo("games", table.game.id)}>
              <div>
                <Name player={opponentOf(table.game)} plain />
                <small>{settingsText(table.game.settings)}</small>
                <span>
                  <span class={table.isOurTurn ? "tag live" : "tag"}>{turnText(table)}</span>
                </span>
              </div>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
