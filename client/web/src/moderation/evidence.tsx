// How often a player's moves are the engine's, beside other players of their rating.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { rulesNamed } from "../catalog";
import { Note, Trouble } from "../parts/basics";
import { Select } from "../parts/fields";
import { useLoaded, useSending } from "../parts/hooks";
import { type Column, DataTable } from "../parts/table";
import { counted, rulesTitle } from "../words";
import {
  type Count,
  type Sample,
  chooseSamples,
  countNext,
  ratedGames,
  rulesNameOf,
  total,
} from "./matches";

type Row = Count & { name: string; rating?: number };

const columns: Column<Row>[] = [
  {
    head: "Player",
    class: "wide",
    cell: ({ name, rating }) => [
      <bdi>{name}</bdi>,
      " ",
      rating && <span class="rating">{Math.round(rating)}</span>,
    ],
  },
  {
    head: "Match",
    cell: ({ matches, moves }) => (moves ? `${Math.round((100 * matches) / moves)}%` : "–"),
  },
  { head: "Moves", cell: ({ matches, moves }) => `${matches} of ${moves}` },
  { head: "Games", cell: ({ games }) => games },
];

/** A review takes up to five seconds, and the others have about as many games as the player. */
const sizes = [10, 30, 60].map((games) => [`${games}`, `${games} (${games / 5} min)`]);

/** With a hundred moves, chance alone still shifts a figure by ten points either way. */
function isThin({ moves, games }: Count): boolean {
  return moves < 100 || games < 5;
}

function Figures({ own, others }: { own: Sample; others: Sample[] }): JSX.Element {
  const together = { name: "The others together", ...total(others) };
  const rows: Row[] = others.length > 0 ? [own, together, ...others] : [own];
  return (
    <>
      {others.length === 0 && (
        <p class="trouble">Nobody near their rating has games with which to compare theirs.</p>
      )}
      {rows.slice(0, 2).some(isThin) && (
        <p class="trouble">
          These are too few moves to rely on. With under 100 moves or 5 games behind a figure, a
          large difference can be chance.
        </p>
      )}
      <DataTable rows={rows} columns={columns} isOwn={(row) => row === own} />
    </>
  );
}

export function Evidence({ name }: { name: string }): JSX.Element {
  const history = useLoaded(() => ratedGames(name), [name]);
  const played = [...new Set(history.value?.map(rulesNameOf))];
  const [picked, setPicked] = useState<string>();
  const rulesName = picked ?? played[0];
  const [size, setSize] = useState("10");
  const [samples, setSamples] = useState<Sample[]>([]);
  const { send, isHeld, isBusy, error } = useSending();
  const run = useRef({ isWanted: false }).current;
  const stop = () => void (run.isWanted = false);
  useEffect(() => stop, []);
  const compare = async () => {
    run.isWanted = true;
    const games = history.value?.filter((game) => rulesNameOf(game) === rulesName) ?? [];
    const chosen = await chooseSamples(name, games, Number(size));
    do setSamples([...chosen]);
    while (run.isWanted && (await countNext(chosen)));
  };
  const pick = (next: string) => {
    setPicked(next);
    setSamples([]);
  };
  const [own, ...others] = samples;
  const left = samples.flatMap(({ waiting }) => waiting).length;
  return (
    <section>
      <h2>Their moves and the engine’s</h2>
      <Note>
        This is evidence, not a verdict. It counts only the moves where there was a real choice. A
        strong or improving player often agrees with the engine, and a cheat may use another one.
      </Note>
      {history.value?.length === 0 && <Note>They have no rated game to review.</Note>}
      {isBusy && (
        <p class="buttons">
          <span class="waiting">Reviewing{own && `, with ${counted(left, "game")} to go`}…</span>
          <button onClick={stop}>Stop after this game</button>
        </p>
      )}
      {!isBusy && rulesName && (
        <div class="fields">
          <Select
            label="Rated games of"
            value={rulesName}
            options={played.map((each) => [each, rulesTitle(rulesNamed(each))])}
            onSet={pick}
          />
          <Select label="How many" value={size} options={sizes} onSet={setSize} />
          <button disabled={isHeld} onClick={() => send(compare)}>
            Compare
          </button>
        </div>
      )}
      <Trouble error={error ?? history.error} />
      {own && own.games > 0 && <Figures own={own} others={others} />}
    </section>
  );
}
