import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { link, listen, request } from "../model/connection";
import { codes, getReady, isOver } from "../model/entries";
import { account } from "../model/identity";
import { complain } from "../model/notices";
import { pathTo } from "../model/place";
import { ownGames, tables } from "../model/tables";
import { waits } from "../model/waits";
import { DeadEnd, LinkButton, Note, Title } from "../parts/basics";
import { Cards, FinishedCards, useLingering } from "../parts/cards";
import { useConnections, useLoaded, useThrottled } from "../parts/hooks";
import { Share, linkTo } from "../parts/share";
import { TournamentState, type TournamentSummary } from "../protocol";
import { isolated, pointsText } from "../words";
import { rich, t } from "../words/language";
import { Versions } from "./ladder";
import { type Shown, Standings, chosenGames, entrantPath } from "./standings";
import { Facts, takesEntrants, titleOf } from "./tournaments";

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
      void link.ask("unfollow", { tournamentId });
      for (const table of tables.values())
        if (table.game.tournament?.id === tournamentId && !table.isOurs) table.lose();
    };
  }, []);
  return news;
}

function InPlay({ id }: { id: string }): JSX.Element | null {
  const live = [...tables.values()].filter(
    ({ game, current }) => current && game.tournament?.id === id && !game.ending,
  );
  const ids = live.map(({ game }) => game.id);
  const shown = useLingering(ids, 24);
  if (shown.length === 0) return null;
  return (
    <section>
      <h2>{t("In play")}</h2>
      <Cards ids={shown} wall />
    </section>
  );
}

function Entry({ tournament: { standings, pairings }, summary }: Shown): JSX.Element | null {
  const { id } = summary;
  const place = standings.findIndex(({ player }) => player?.name === account.name);
  const isIn = place >= 0;
  const hasBye = pairings.some(
    ({ round, first, second }) =>
      round === summary.round && first === place && second === undefined,
  );
  if (standings[place]?.removed) return <Note>{t("The organiser has removed you.")}</Note>;
  if (account.watchOnly || ownGames().some(({ game }) => game.tournament?.id === id)) return null;
  if (waits().some(({ tournament }) => tournament === id))
    return (
      <Note>
        {hasBye
          ? t("You have a bye this round, which scores as a win.")
          : t("a tournament|You are in.")}{" "}
        {t("Keep this page open, and your game will come by itself.")}
      </Note>
    );
  if (!isIn && !takesEntrants(summary)) return null;
  if (!codes.value[id])
    return <Note>{t("To play, open the link that the organiser has sent round.")}</Note>;
  return (
    <button class="primary" onClick={() => getReady(id)}>
      {isIn ? t("I am ready to play") : t("Enter the tournament")}
    </button>
  );
}

function Organiser({ tournament: { standings }, summary }: Shown): JSX.Element {
  const { id: tournamentId, state, code, entrants } = summary;
  const order = (name: "startTournament" | "stopTournament") =>
    void link
      .ask(name, { tournamentId })
      // Followers hear of a stop only after the last game, but a new one is told how it stands.
      .then(() => follow(tournamentId))
      .catch(complain);
  const remove = (name: string) => {
    if (name && confirm(t("Remove {name}? They cannot enter again.", { name: isolated(name) })))
      request("removeEntrant", { tournamentId, name });
  };
  const names = standings.flatMap(({ player, removed }) => (player && !removed ? player.name : []));
  const warning = t(
    "Call it off? Rated games that are under way are played out, and the rest are void.",
  );
  const isOpen = state === TournamentState.OPEN;
  return (
    <section class="sheet organiser">
      <details open={isOpen}>
        <summary>{t("The link for entrants")}</summary>
        <Share label={t("The tournament’s link")} link={linkTo("join", code)} />
      </details>
      {names.length > 0 && (
        <details>
          <summary>{t("Remove an entrant")}</summary>
          <p class="buttons">
            {names.map((name) => (
              <button
                key={name}
                aria-label={t("Remove {name}", { name: isolated(name) })}
                onClick={() => remove(name)}
              >
                <bdi>{name}</bdi>
              </button>
            ))}
          </p>
        </details>
      )}
      <p class="buttons">
        {isOpen && (
          <button class="primary" disabled={entrants < 2} onClick={() => order("startTournament")}>
            {t("Start the games")}
          </button>
        )}
        <button onClick={() => confirm(warning) && order("stopTournament")}>
          {t("a tournament|Call it off")}
        </button>
      </p>
    </section>
  );
}

function EntrantsGames({ tournament, summary }: Shown): JSX.Element {
  const filter = chosenGames(summary.id);
  const standing = tournament.standings.find(({ player }) => player?.name === filter.name);
  const name = standing?.player?.name;
  if (!standing || !name)
    return <DeadEnd title={t("No such entrant")}>{t("Nobody of that name has entered.")}</DeadEnd>;
  const { wins = 0, draws = 0, losses = 0 } = standing.tally ?? {};
  const tally = {
    wins,
    draws,
    losses,
    tournament: (
      <a href={pathTo("tournaments", summary.id)}>
        <bdi>{titleOf(summary)}</bdi>
      </a>
    ),
  };
  return (
    <>
      <header>
        <div>
          <Title text={name} />
          <Note>
            {standing.earlier.length > 0
              ? rich(
                  "In {tournament}: {wins} won, {draws} drawn and {losses} lost by the latest version.",
                  tally,
                )
              : rich("In {tournament}: {wins} won, {draws} drawn and {losses} lost.", tally)}{" "}
            <a href={pathTo("players", name)}>{t("Player’s page")}</a>
          </Note>
        </div>
        <LinkButton
          to={entrantPath({ ...filter, losses: !filter.losses })}
          label={filter.losses ? t("Show all games") : t("Show only losses")}
        />
      </header>
      <Versions standing={standing} />
      <section>
        <h2>{filter.losses ? t("lost games|Losses") : t("Games")}</h2>
        <FinishedCards
          key={entrantPath(filter)}
          step={24}
          news={summary.gamesFinished}
          filter={filter}
        />
      </section>
    </>
  );
}

export function TournamentPage({ name: id }: { name: string }): JSX.Element | null {
  const news = useThrottled(useFollowing(id), 700);
  const { value: tournament, error } = useLoaded(
    () => link.ask("getTournament", { tournamentId: id }, "tournament"),
    [news],
  );
  // A game that ends during an outage is never heard of again, so the boards start afresh.
  const connections = useConnections();
  const summary = tournament?.summary;
  const ownCode = summary && !isOver(summary) ? summary.code : "";
  useEffect(() => void (ownCode && codes.update({ [id]: ownCode })), [ownCode]);
  if (error) return <DeadEnd title={t("No such tournament")}>{error.message}</DeadEnd>;
  if (!tournament || !summary) return null;
  const filter = chosenGames(id);
  if (filter.name) return <EntrantsGames {...{ tournament, summary }} />;
  const organises = ownCode !== "" && summary.organiser === account.name;
  const own = tournament.standings.find(({ player }) => player?.name === account.name);
  const ahead = tournament.standings.filter(
    ({ points, tiebreak }) => own && (points - own.points || tiebreak - own.tiebreak) > 0,
  );
  const [best] = summary.state === TournamentState.FINISHED ? tournament.standings : [];
  const winners = tournament.standings.filter(
    ({ points, tiebreak }) => points === best?.points && tiebreak === best.tiebreak,
  );
  return (
    <>
      <header>
        <div>
          <Title text={titleOf(summary)} />
          <Note>
            <Facts summary={summary} />
          </Note>
          {best && own && (
            <p>
              {t(
                "You are number {place} of {entrants}, with {score} {points, plural, one {point} other {points}}.",
                {
                  place: ahead.length + 1,
                  entrants: tournament.standings.length,
                  score: pointsText(own.points),
                  points: own.points,
                },
              )}
            </p>
          )}
        </div>
        {best && (
          <p class="champion">
            {winners.length > 1
              ? t("{count, plural, one {# shares} other {# share}} first place", {
                  count: winners.length,
                })
              : t("a tournament|{name} wins", { name: isolated(best.player?.name) })}
          </p>
        )}
        {!isOver(summary) && <Entry tournament={tournament} summary={summary} />}
      </header>
      <div class="abreast when-live">
        <div class={organises ? "beside" : undefined}>
          <div>
            <Standings tournament={tournament} summary={summary} />
          </div>
          {organises && <Organiser tournament={tournament} summary={summary} />}
        </div>
        <InPlay key={connections} id={id} />
      </div>
      {summary.gamesFinished > 0 && (
        <section>
          <h2>{t("games|Finished")}</h2>
          <FinishedCards step={12} news={summary.gamesFinished} filter={filter} />
        </section>
      )}
    </>
  );
}
