import type { JSX } from "preact";

import type { Table } from "../model/table";
import { seek } from "../model/waits";
import { useLobby } from "../parts/hooks";
import { levelIn, levelTitle, useLadder } from "../parts/levels";
import { chosenSide } from "../parts/setup";
import { t } from "../words/language";

/** After a game against the computer: the level to play next, once the house can tell. */
export function CloseMatch({ table: { game, rules } }: { table: Table }): JSX.Element | null {
  const house = useLobby()?.house ?? [];
  const suggested = useLadder(rules, house)?.suggested;
  const close = house.find(({ level }) => level === suggested);
  if (!close) return null;
  const { clock, graceMs } = game.settings ?? {};
  const settings = { ruleset: rules, clock, graceMs };
  const level = levelTitle(close);
  const play = () => seek(settings, { name: close.name, house: true }, chosenSide());
  return (
    <p class="match">
      <span>{t("A close match for you: {level}", { level })}</span>
      {close !== levelIn(game, house) && (
        <button onClick={play}>{t("Play {level}", { level })}</button>
      )}
    </p>
  );
}
