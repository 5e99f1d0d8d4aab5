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
import { Card, FinishedCards, useLingering } from "../parts/cards";
import { useLoaded, useThrottled } from "../parts/hooks";
import { Share, linkTo } from "../parts/share";
import { TournamentState, type TournamentSummary } from "../protocol";
import { isolated, pointsText, sentence } from "../words";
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
  const shown = useLingering(ids, 24).flatMap((each) => tables.get(each) ?? []);
  if (shown.length === 0) return null;
  return (
    <section>
      <h2>In play</h2>
      <ul class="cards">
        {shown.map(({ game }) => (
          <Card key={game.id} game={game} />
        ))}
      </ul>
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
  if (standings[place]?.removed) return <Note>The organiser has removed you.</Note>;
  if (account.watchOnly || ownGames().some(({ game }) => game.tournament?.id === id)) return null;
  if (waits().some(({ tournament }) => tournament === id))
    return (
      <Note>
        {hasBye ? "You have a bye this round, which scores as a win." : "You are in."} Keep this
        page open, and your game will come by itself.
      </Note>
    );
  if (!isIn && !takesEntrants(summary)) return null;
  if (!codes.value[id])
    return <Note>To play, open the link that the organiser has sent round.</Note>;
  return (
    <button class="primary" onClick={() => getReady(id)}>
      {isIn ? "I am ready to play" : "Enter the tournament"}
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
    if (name && confirm(`Remove ${isolated(name)}? They cannot enter again.`))
      request("removeEntrant", { tournamentId, name });
  };
  const names = standings.flatMap(({ player, removed }) => (player && !removed ? player.name : []));
  const warning =
    "Call it off? Rated games that are under way are played out, and the rest are void.";
  const isOpen = state === TournamentState.OPEN;
  return (
    <section class="sheet organiser">
      <details open={isOpen}>
        <summary>The link for entrants</summary>
        <Share label="The tournament’s link" link={linkTo("join", code)} />
      </details>
      {names.length > 0 && (
        <details>
          <summary>Remove an entrant</summary>
          <p class="buttons">
            {names.map((name) => (
              <button key={name} aria-label={`Remove ${name}`} onClick={() => remove(name)}>
                <bdi>{name}</bdi>
              </button>
            ))}
          </p>
        </details>
      )}
      <p class="buttons">
        {isOpen && (
          <button class="primary" disabled={entrants < 2} onClick={() => order("startTournament")}>
            Start the games
          </button>
        )}
        <button onClick={() => confirm(warning) && order("stopTournament")}>Call it off</button>
      </p>
    </section>
  );
}

function EntrantsGames({ tournament, summary }: Shown): JSX.Element {
  const filter = chosenGames(summary.id);
  const standing = tournament.standings.find(({ player }) => player?.name === filter.name);
  const name = standing?.player?.name;
  if (!standing || !name)
    return <DeadEnd title="No such entrant">Nobody of that name has entered.</DeadEnd>;
  const { wins = 0, draws = 0, losses = 0 } = standing.tally ?? {};
  return (
    <>
      <header>
        <div>
          <Title text={name} />
          <Note>
            In{" "}
            <a href={pathTo("tournaments", summary.id)}>
              <bdi>{titleOf(summary)}</bdi>
            </a>
            : {wins} won, {draws} drawn and {losses} lost
            {standing.earlier.length > 0 && " by the latest version"}.{" "}
            <a href={pathTo("players", name)}>Player’s page</a>
          </Note>
        </div>
        <LinkButton
          to={entrantPath({ ...filter, losses: !filter.losses })}
          label={filter.losses ? "Show all games" : "Show only losses"}
        />
      </header>
      <Versions standing={standing} />
      <section>
        <h2>{filter.losses ? "Losses" : "Games"}</h2>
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
  const summary = tournament?.summary;
  const ownCode = summary && !isOver(summary) ? summary.code : "";
  useEffect(() => void (ownCode && codes.update({ [id]: ownCode })), [ownCode]);
  if (error) return <DeadEnd title="No such tournament">{sentence(error.message)}</DeadEnd>;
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
              You are number {ahead.length + 1} of {tournament.standings.length}, with{" "}
              {pointsText(own.points)} {own.points === 1 ? "point" : "points"}.
            </p>
          )}
        </div>
        {best && (
          <p class="champion">
            {winners.length > 1 ? (
              `${winners.length} share first place`
            ) : (
              <>
                <bdi>{best.player?.name}</bdi> wins
              </>
            )}
          </p>
        )}
        {!isOver(summary) && <Entry tournament={tournament} summary={summary} />}
      </header>
      <div class={organises ? "beside" : undefined}>
        <div>
          <Standings tournament={tournament} summary={summary} />
          <InPlay id={id} />
        </div>
        {organises && <Organiser tournament={tournament} summary={summary} />}
      </div>
      {summary.gamesFinished > 0 && (
        <section>
          <h2>Finished</h2>
          <FinishedCards step={12} news={summary.gamesFinished} filter={filter} />
        </section>
      )}
    </>
  );
}
