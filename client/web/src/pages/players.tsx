import type { JSX, RenderableProps } from "preact";

import { link } from "../model/connection";
import { Listed, Name, Note, Title } from "../parts/basics";
import { Field } from "../parts/fields";
import { useList, useLoaded, useThrottled } from "../parts/hooks";
import { useParameter } from "../parts/parameter";
import { Takers, loadTakers } from "../parts/takers";
import type { PlayerList_Entry as Entry } from "../protocol";
import { t } from "../words/language";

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
  const [levels, setLevels] = useParameter("levels", "");
  const { compare } = new Intl.Collator("en", { numeric: true });
  const house = entries.filter(({ player }) => player?.house);
  house.sort((one, next) => compare(one.player?.name ?? "", next.player?.name ?? ""));
  const people = entries.filter(({ player }) => !player?.house);
  return (
    <>
      {people.length > 0 ? <Names entries={people} /> : <Note>{t("Nobody has signed in.")}</Note>}
      {house.length > 0 && (
        <details
          open={levels === "shown"}
          onToggle={(event) => setLevels(event.currentTarget.open ? "shown" : "")}
        >
          <summary>
            {t("The computer, at {count, plural, one {# level} other {# levels}}", {
              count: house.length,
            })}
          </summary>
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
    <Listed list={{ value: value?.players, error }} empty={t("No name starts so.")}>
      {(entries) => <Names entries={entries} />}
    </Listed>
  );
}

export function PlayersPage(): JSX.Element {
  const [typed, setTyped] = useParameter("name", "");
  const start = typed.trim();
  const takers = useLoaded(loadTakers, []).value ?? [];
  const online = useList(
    100,
    (page) => link.ask("listPlayers", { page }, "playerList"),
    ({ players }) => players,
  );
  return (
    <div class="narrow">
      <Title text={t("Players")} />
      <Field
        label={t("Find a player by name")}
        type="search"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <div aria-live="polite">{start && <Found start={start} />}</div>
      <Takers entries={takers} />
      <section>
        <h2>{t("players|Online")}</h2>
        <Listed list={online} empty={t("Nobody has signed in.")}>
          {(entries) => <Online entries={entries} />}
        </Listed>
      </section>
    </div>
  );
}
