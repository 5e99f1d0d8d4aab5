// How often a player's moves are the engine's, beside other players of their rating.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { rulesNamed } from "../catalog";
import { Stored } from "../model/stored";
import { Note, Trouble } from "../parts/basics";
import { Select } from "../parts/fields";
import { useAttempt, useLoaded } from "../parts/hooks";
import { useParameter } from "../parts/parameter";
import { type Column, DataTable } from "../parts/table";
import { rulesTitle } from "../words";
import { locale, t } from "../words/language";
import {
  type Count,
  type Sample,
  chooseSamples,
  countNext,
  enough,
  isShortOf,
  marginOf,
  nextSample,
  ratedGames,
  rulesNameOf,
  total,
} from "./matches";

/** The last comparison. It takes minutes, so it outlasts a look at the games, and a reload. */
const kept = new Stored("comparison", { of: "", samples: [] as Sample[] }, "sessionStorage");

type Row = Count & { name: string; rating?: number };

const percent = (share: number) => share.toLocaleString(locale, { style: "percent" });
const columns: Column<Row>[] = [
  {
    head: t("Player"),
    class: "wide",
    cell: ({ name, rating }) => [
      <bdi>{name}</bdi>,
      rating !== undefined && [" ", <span class="rating">{Math.round(rating)}</span>],
    ],
  },
  {
    head: t("with the engine|Match"),
    cell: (row) =>
      row.moves
        ? [percent(row.matches / row.moves), " ", <small>±{Math.round(100 * marginOf(row))}</small>]
        : "–",
  },
  { head: t("how many|Moves"), cell: ({ moves }) => moves },
  { head: t("how many|Games"), cell: ({ games }) => games },
];

function Figures({ samples: [own, ...others] }: { samples: Sample[] }): JSX.Element | null {
  if (!own) return null;
  const together = { name: t("The others together"), ...total(others) };
  const rows: Row[] = others.length > 0 ? [own, together, ...others] : [own];
  return (
    <>
      <DataTable rows={rows} columns={columns} isOwn={(row) => row === own} />
      <Note>{t("Chance alone can move a figure by the points after ±.")}</Note>
      {others.length === 0 && (
        <p class="trouble">
          {t("Nobody near their rating has games with which to compare theirs.")}
        </p>
      )}
      {rows.slice(0, 2).some((row) => isShortOf(enough.moves, row)) && (
        <p class="trouble">
          {t(
            "These are too few moves to rely on. A figure needs {moves} moves from {games} games.",
            enough,
          )}
        </p>
      )}
    </>
  );
}

/** The names of the rules under which they have rated games, the most played first. */
async function rulesPlayedBy(name: string): Promise<string[]> {
  const all = (await ratedGames(name)).map(rulesNameOf);
  const count = (rules: string) => all.filter((each) => each === rules).length;
  return [...new Set(all)].sort((one, next) => count(next) - count(one));
}

export function Evidence({ name }: { name: string }): JSX.Element {
  const played = useLoaded(() => rulesPlayedBy(name), [name]);
  const [picked, pick] = useParameter("game", "");
  const rulesName = played.value?.find((each) => each === picked) ?? played.value?.[0] ?? "";
  const of = `${name} ${rulesName}`;
  const samples = kept.value.of === of ? kept.value.samples : [];
  const { run, isBusy, error } = useAttempt();
  const [isStopping, setStopping] = useState(false);
  const work = useRef({ isWanted: false, isShown: true }).current;
  useEffect(() => () => void (work.isShown = false), []);
  const review = (choose: () => Sample[] | Promise<Sample[]>) =>
    run(async () => {
      work.isWanted = true;
      setStopping(false);
      const samples = await choose();
      const moves = enough.moves + Math.max(samples[0]?.moves ?? 0, total(samples.slice(1)).moves);
      // Once this page is gone, what is kept may be another's.
      while (work.isShown) {
        kept.set({ of, samples });
        const next = work.isWanted && nextSample(samples, moves);
        if (!next) break;
        await countNext(next);
      }
    });
  const stop = () => {
    work.isWanted = false;
    setStopping(true);
  };
  return (
    <section>
      <h2>{t("Their moves and the engine’s")}</h2>
      <Note>
        {t(
          "This is evidence, not a verdict. It counts only the moves where there was a real choice. A strong or improving player often agrees with the engine, and a cheat may use another one.",
        )}
      </Note>
      {played.value?.length === 0 && <Note>{t("They have no rated game to review.")}</Note>}
      {!isBusy && rulesName && (
        <div class="fields">
          <Select
            label={t("Game")}
            value={rulesName}
            options={played.value?.map((each) => [each, rulesTitle(rulesNamed(each))]) ?? []}
            onSet={pick}
          />
          <button disabled={isBusy} onClick={() => review(() => chooseSamples(name, rulesName))}>
            {t("Compare")}
          </button>
          {nextSample(samples, Infinity) && (
            <button disabled={isBusy} onClick={() => review(() => samples)}>
              {t("Review more games")}
            </button>
          )}
        </div>
      )}
      {isBusy && (
        <p class="buttons">
          <span class="waiting">{t("Reviewing…")}</span>
          <button disabled={isStopping} onClick={stop}>
            {t("Stop after this game")}
          </button>
        </p>
      )}
      <Trouble error={error ?? played.error} />
      <Figures samples={samples} />
    </section>
  );
}
