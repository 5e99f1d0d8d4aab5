import type { JSX } from "preact";

import { DefenceButton } from "../community/defence";
import { pathTo } from "../model/place";
import type { Table } from "../model/table";
import { Copyable, linkTo } from "../parts/share";
import { dateText, settingsText } from "../words";
import { t } from "../words/language";

/** The game's terms, its link and its record, and what to do about a player. */
export function About({ table: { game, isOurs } }: { table: Table }): JSX.Element {
  const record = pathTo("api", "v1", "games", game.id, "record");
  const facts = [
    settingsText(game.settings),
    game.isPrivate && t("private"),
    game.ending && dateText(game.startedUnixMs),
  ];
  return (
    <>
      <small class="facts">{facts.filter(Boolean).join(" · ")}</small>
      <details class="keepsakes">
        <summary>{game.ending ? t("Share or save this game") : t("Share this game")}</summary>
        <Copyable label={t("The game’s link")} text={linkTo("games", game.id) + location.search} />
        {game.ending && (
          <a class="button" href={record} download={`inarow-${game.id}.jsonl`}>
            {t("Save its record")}
          </a>
        )}
      </details>
      <p class="buttons defence">
        {[game.a, game.b].map((seat, index) => (
          <DefenceButton key={index} player={seat?.player} gameId={game.id} named={!isOurs} />
        ))}
      </p>
    </>
  );
}
