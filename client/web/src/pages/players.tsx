import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { isHouse } from "../catalog";
import { link } from "../model/connection";
import { findPlayers } from "../net/api";
import { Listed, Name, Note, Title } from "../parts/basics";
import { useList, useLoaded } from "../parts/hooks";
import type { Someone } from "../shapes";
import { counted } from "../words";

function Names({ players }: { players: (Someone | undefined)[] }): JSX.Element {
  return (
    <ul class="chips">
      {players.map((player) => (
        <li key={player?.name}>
          <Name player={player} />
        </li>
      ))}
    </ul>
  );
}

/** The computer's levels are always there, and are folded away. */
function Online({ players }: { players: (Someone | undefined)[] }): JSX.Element {
  const house = players
    .filter(isHouse)
    .sort((one, next) => one?.name.localeCompare(next?.name ?? "", "en", { numeric: true }) ?? 0);
  const people = players.filter((player) => !isHouse(player));
  return (
    <>
      {people.length > 0 ? <Names players={people} /> : <Note>Nobody has signed in.</Note>}
      {house.length > 0 && (
        <details>
          <summary>The computer, at {counted(house.length, "level")}</summary>
          <Names players={house} />
        </details>
      )}
    </>
  );
}

function Found({ start }: { start: string }): JSX.Element {
  const list = useLoaded(() => findPlayers(start), [start]);
  return (
    <Listed list={list} empty="No name starts so.">
      {(players) => <Names players={players} />}
    </Listed>
  );
}

export function PlayersPage(): JSX.Element {
  const [start, setStart] = useState("");
  const online = useList(
    async (cursor) => {
      const { players, next } = await link.ask(
        { case: "listPlayers", value: { page: { cursor, size: 100 } } },
        "playerList",
      );
      return { items: players.map(({ player }) => player), next };
    },
    100,
    [],
  );
  return (
    <div class="narrow">
      <Title text="Players" />
      <label class="field">
        <span>Find a player by name</span>
        <input
          type="search"
          dir="auto"
          autocapitalize="off"
          onInput={(event) => setStart(event.currentTarget.value.trim())}
        />
      </label>
      <div aria-live="polite">{start && <Found start={start} />}</div>
      <section>
        <h2>Online</h2>
        <Listed list={online} empty="Nobody has signed in.">
          {(players) => <Online players={players} />}
        </Listed>
      </section>
    </div>
  );
}
