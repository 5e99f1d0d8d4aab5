import type { JSX, RenderableProps } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import { Listed, Name, Note, Title } from "../parts/basics";
import { Field } from "../parts/fields";
import { useList, useLoaded, useThrottled } from "../parts/hooks";
import type { PlayerList_Entry as Entry } from "../protocol";
import { counted } from "../words";

export function Names({ entries, children }: RenderableProps<{ entries: Entry[] }>): JSX.Element {
  return (
    <ul class="chips">
      {entries.map(({ player }) => (
        <li key={player?.name}>
          <Name player={player} />
        </li>
      ))}
      {children}
    </ul>
  );
}

/** The computer's levels are always there, and are folded away. */
function Online({ entries }: { entries: Entry[] }): JSX.Element {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const house = entries.filter(({ player }) => player?.house);
  house.sort((one, next) => compare(one.player?.name ?? "", next.player?.name ?? ""));
  const people = entries.filter(({ player }) => !player?.house);
  return (
    <>
      {people.length > 0 ? <Names entries={people} /> : <Note>Nobody has signed in.</Note>}
      {house.length > 0 && (
        <details>
          <summary>The computer, at {counted(house.length, "level")}</summary>
          <Names entries={house} />
        </details>
      )}
    </>
  );
}

function Found({ start }: { start: string }): JSX.Element {
  // A request for each key would only wait behind the others.
  const typed = useThrottled(start, 200);
  const { value, error } = useLoaded(
    () => link.ask("findPlayers", { start, page: { size: 30 } }, "playerList"),
    [typed],
  );
  return (
    <Listed list={{ value: value?.players, error }} empty="No name starts so.">
      {(entries) => <Names entries={entries} />}
    </Listed>
  );
}

export function PlayersPage(): JSX.Element {
  const [start, setStart] = useState("");
  const online = useList(
    100,
    (page) => link.ask("listPlayers", { page }, "playerList"),
    ({ players }) => players,
  );
  return (
    <div class="narrow">
      <Title text="Players" />
      <Field
        label="Find a player by name"
        type="search"
        onInput={(event) => setStart(event.currentTarget.value.trim())}
      />
      <div aria-live="polite">{start && <Found start={start} />}</div>
      <section>
        <h2>Online</h2>
        <Listed list={online} empty="Nobody has signed in.">
          {(entries) => <Online entries={entries} />}
        </Listed>
      </section>
    </div>
  );
}
