import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import { findPlayers } from "../net/api";
import { Listed, Name, Title } from "../parts/basics";
import { useList, useLoaded } from "../parts/hooks";
import type { Someone } from "../shapes";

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
          {(players) => <Names players={players} />}
        </Listed>
      </section>
    </div>
  );
}
