import type { JSX } from "preact";

import { link } from "../model/connection";
import { entries } from "../model/entries";
import { pathTo } from "../model/place";
import { useLoaded } from "../parts/hooks";
import type { TournamentSlot, TournamentSummary } from "../protocol";
import { titleOf } from "../words/events";
import { t } from "../words/language";

/** By id, so that one game after another asks for its tournament only once. */
const summaries = new Map<string, TournamentSummary | undefined>();

/** The game's tournament and round, and how much of the game that tournament set. */
export function TournamentLink({ slot }: { slot: TournamentSlot }): JSX.Element {
  const { id, round, openingPlies } = slot;
  const known = () => entries.get(id)?.summary ?? summaries.get(id);
  useLoaded(async () => {
    if (known()) return;
    const { summary } = await link.ask("getTournament", { tournamentId: id, top: 1 }, "tournament");
    summaries.set(id, summary);
  }, [id]);
  const summary = known();
  return (
    <small class="tournament-link">
      <a href={pathTo("tournaments", id)}>
        <bdi>{summary ? titleOf(summary) : t("Tournament")}</bdi>
        {round > 0 && ` · ${t("Round {number}", { number: round })}`}
      </a>
      {openingPlies > 0 && ` · ${t("Set opening moves: {count}", { count: openingPlies })}`}
    </small>
  );
}
