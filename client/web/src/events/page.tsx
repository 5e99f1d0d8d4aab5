import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import { link, listen } from "../model/connection";
import { forgetResult, isOver, results } from "../model/entries";
import { arbitrates, noteLatecomers } from "../model/latecomers";
import { tables } from "../model/tables";
import { DeadEnd } from "../parts/basics";
import { Cards, FinishedCards, useLingering } from "../parts/cards";
import { useConnections, useLoaded, useThrottled } from "../parts/hooks";
import { Format, Ruling_Kind as Kind, TournamentState, type TournamentSummary } from "../protocol";
import { namesText } from "../words/events";
import { t } from "../words/language";
import { type Draft, RulingDialog, Tools } from "./arbiter";
import { Bracket } from "./bracket";
import { Finals } from "./creation";
import { EntrantsGames } from "./entrant";
import { Heading } from "./heading";
import { Rounds, gamesInPlay } from "./rounds";
import { hasFormat } from "./rows";
import { Rulings } from "./rulings";
import { Copies } from "./season";
import { Standings, chosenGames } from "./standings";

/** One that is over cannot be followed, and need not be. */
function follow(tournamentId: string): void {
  link.ask("followTournament", { tournamentId }).catch(() => undefined);
}

/** Has its games sent to the page. Returns something that changes with its standings. */
function useFollowing(tournamentId: string): unknown {
  const [news, setNews] = useState<TournamentSummary>();
  useLayoutEffect(() => {
    const stop = listen({
      welcome: () => follow(tournamentId),
      tournamentChanged: (summary) => summary.id === tournamentId && setNews(summary),
    });
    follow(tournamentId);
    return () => {
      stop();
      // Games come until the answer does, such as those that start together with the person's own.
      void link.ask("unfollow", { tournamentId }).then(() => {
        for (const table of tables.values())
          if (table.game.tournament?.id === tournamentId && !table.isOurs) table.lose();
      });
    };
  }, []);
  return news;
}

function InPlay({ id }: { id: string }): JSX.Element | null {
  const ids = gamesInPlay(id).map((game) => game.id);
  const shown = useLingering(ids, 24);
  if (shown.length === 0) return null;
  return (
    <section>
      <h2>{t("In play")}</h2>
      <Cards ids={shown} wall />
    </section>
  );
}

/** Of a large arena, only so many standings are fetched unless the reader asks for all. */
const firstStandings = 100;

export function TournamentPage({ name: id }: { name: string }): JSX.Element | null {
  const news = useThrottled(useFollowing(id), 700);
  const [orders, setOrders] = useState(0);
  const [wantsAll, setWantsAll] = useState(false);
  const [draft, setDraft] = useState<Draft>();
  const [isSeeding, setSeeding] = useState(false);
  const filter = chosenGames(id);
  const top = wantsAll || filter.name ? 0 : firstStandings;
  const { value: tournament, error } = useLoaded(
    () => link.ask("getTournament", { tournamentId: id, top }, "tournament"),
    [news, orders, top],
  );
  // A game that ends during an outage is never heard of again, so the boards start afresh.
  const connections = useConnections();
  const summary = tournament?.summary;
  const isCut = summary && tournament.standings.length < summary.entrants;
  const lacksPairings = isCut && !hasFormat(summary, Format.ARENA);
  useEffect(() => void (lacksPairings && setWantsAll(true)), [lacksPairings]);
  const isSeen = results.has(id) && !filter.name;
  useEffect(() => void (isSeen && forgetResult(id)), [isSeen]);
  useEffect(() => tournament && noteLatecomers(tournament), [tournament]);
  // Every move of every game draws the page again, and changes neither of these.
  const [standings, rulings] = useMemo(
    () =>
      summary
        ? [<Standings {...{ tournament, summary }} />, <Rulings rulings={tournament.rulings} />]
        : [],
    [tournament],
  );
  if (error) return <DeadEnd title={t("No such tournament")}>{error.message}</DeadEnd>;
  if (!tournament || !summary) return null;
  const shown = { tournament, summary };
  if (filter.name) return <EntrantsGames {...shown} />;

  const { state, organiser, settings } = summary;
  const onChanged = () => setOrders((before) => before + 1);
  const isArbiter = arbitrates(tournament);
  const hasTools = isArbiter && !isOver(summary);
  const hasStarted = summary.round > 0 || summary.gamesFinished > 0;
  const isKnockout = hasFormat(summary, Format.KNOCKOUT);
  // No ruling changes a game of these, and their boards say more than a list of two names.
  const isTrial = !organiser || hasFormat(summary, Format.LADDER) || !!settings?.sprt;
  const dates = state === TournamentState.OPEN && !!settings?.startUnixMs;
  return (
    <div class="event">
      <Heading {...shown} />
      <Copies of="tournaments" name={id} dates={dates} />
      {isArbiter && state === TournamentState.FINISHED && !isKnockout && summary.entrants > 1 && (
        <p class="buttons">
          <button onClick={() => setSeeding(true)}>{t("A knock-out of the best")}</button>
        </p>
      )}
      <div class="abreast when-live">
        <div class={hasTools ? "beside" : undefined}>
          {hasTools && <Tools {...shown} onChanged={onChanged} onDraft={setDraft} />}
          <div>
            {isKnockout && tournament.pairings.length > 0 && <Bracket {...shown} />}
            {standings}
            {isCut && !wantsAll && (
              <button onClick={() => setWantsAll(true)}>{t("Show more")}</button>
            )}
            {tournament.invited.length > 0 && !isOver(summary) && (
              <p>{t("Invited: {names}", { names: namesText(tournament.invited) })}</p>
            )}
            <Copies of="tournaments" name={id} table={hasStarted} />
          </div>
        </div>
        <InPlay key={connections} id={id} />
      </div>
      {isTrial && summary.gamesFinished > 0 && (
        <section>
          <h2>{t("games|Finished")}</h2>
          <FinishedCards step={12} news={summary.gamesFinished} filter={filter} />
        </section>
      )}
      <div class="pair">
        {!isTrial && hasStarted && (
          <Rounds
            {...shown}
            onCorrect={isArbiter ? (game) => setDraft({ kind: Kind.RESULT, game }) : undefined}
          />
        )}
        {rulings}
      </div>
      {draft && (
        <RulingDialog {...{ ...shown, draft, onChanged }} onClose={() => setDraft(undefined)} />
      )}
      {isSeeding && <Finals after={summary} onClose={() => setSeeding(false)} />}
    </div>
  );
}
