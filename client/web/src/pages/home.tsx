import type { JSX } from "preact";

import { quickClocks } from "../catalog";
import { WelcomeText } from "../community/site";
import { account } from "../model/identity";
import { pathTo } from "../model/place";
import { siteName } from "../model/site";
import { acceptListing, invite, patientGraceMs, seek } from "../model/waits";
import { Name, Note, Title } from "../parts/basics";
import { FinishedCards, LiveCards } from "../parts/cards";
import { Select } from "../parts/fields";
import { useLobby, useThrottled } from "../parts/hooks";
import { LevelPicker } from "../parts/levels";
import {
  AboutGame,
  GameTiles,
  RatedCheck,
  TermsFields,
  chosenRules,
  chosenSide,
  chosenTerms,
  setup,
} from "../parts/setup";
import type { Lobby } from "../protocol";
import { clockName, counted, settingsText } from "../words";
import { Names } from "./players";
import { TournamentRows } from "./tournaments";
import { Meanwhile, OwnGames, challengeHouse } from "./waiting";

function Ways({ lobby }: { lobby: Lobby | undefined }): JSX.Element {
  const { clock, rated, bestOf } = setup.value;
  const isListed = [{}, ...quickClocks].some((each) => clockName(each) === clockName(clock));
  const makeLink = () => invite(chosenTerms({ graceMs: patientGraceMs, bestOf }), chosenSide());
  const lengths = [3, 5, 7].map((games) => [`${games}`, `Best of ${games}`]);
  return (
    <div class="ways">
      <section class="way computer">
        <h2>Play the computer</h2>
        <LevelPicker rules={chosenRules()} lobby={lobby} onPlay={challengeHouse} />
      </section>
      <section class="way">
        <header>
          <h2>Play a friend</h2>
          <Select
            bare
            label="Series"
            value={`${bestOf}`}
            options={[["0", "No series"], ...lengths]}
            onSet={(games) => setup.update({ bestOf: Number(games) })}
          />
        </header>
        <div class="choices">
          <button class="primary" onClick={makeLink}>
            <b>Make a link</b> <small>they need nothing else</small>
          </button>
        </div>
      </section>
      <section class="way">
        <header>
          <h2>Find an opponent</h2>
          <RatedCheck />
        </header>
        <div class="choices">
          {[...quickClocks, ...(isListed ? [] : [clock])].map((each) => (
            <button key={clockName(each)} onClick={() => seek(chosenTerms({ clock: each, rated }))}>
              <b>{clockName(each)}</b>{" "}
              {each.baseMs && <small>{counted(each.baseMs / 60_000, "minute")}</small>}
            </button>
          ))}
        </div>
      </section>
    </div>
  );
}

function Seeks({ lobby }: { lobby: Lobby }): JSX.Element {
  if (lobby.seeks.length === 0) return <Note>Nobody is waiting for a game.</Note>;
  return (
    <ul class="rows">
      {lobby.seeks.map((seek) => (
        <li key={seek.listingId}>
          <div>
            <Name player={seek.owner} />
            <small>{settingsText(seek.settings)}</small>
          </div>
          {seek.owner?.name === account.name ? (
            <span class="tag">yours</span>
          ) : (
            !account.watchOnly && (
              <button
                class="primary"
                aria-label={`Play ${seek.owner?.name}`}
                onClick={() => acceptListing(seek)}
              >
                Play
              </button>
            )
          )}
        </li>
      ))}
    </ul>
  );
}

function Online({ lobby }: { lobby: Lobby }): JSX.Element {
  const people = lobby.players.filter(({ player }) => !player?.house);
  const unlisted = lobby.playersOnline - lobby.house.length - people.length;
  if (people.length === 0 && unlisted <= 0) return <Note>Nobody has signed in.</Note>;
  return (
    <Names entries={people}>
      {unlisted > 0 && (
        <li>
          <a href={pathTo("players")}>and {unlisted} more</a>
        </li>
      )}{" "}
    </Names>
  );
}

export function HomePage(): JSX.Element {
  const lobby = useLobby();
  const ids = lobby?.games.map(({ id }) => id) ?? [];
  const news = useThrottled(lobby && `${lobby.gamesInPlay} ${ids.join()}`, 6000);
  return (
    <>
      <Title text="" quiet>
        {siteName()}: start a game
      </Title>
      <WelcomeText />
      {lobby && <Meanwhile lobby={lobby} />}
      <OwnGames />
      {account.watchOnly ? (
        <Note>
          This server’s page is for watching. Its games are played with the inarow program.
        </Note>
      ) : (
        <div class="sheet start">
          <GameTiles />
          <div class="terms">
            <AboutGame />
            <div>
              <TermsFields withFirst />
            </div>
          </div>
          <Ways lobby={lobby} />
        </div>
      )}
      {lobby && (
        <>
          <div class="thirds">
            <section>
              <h2>Open games</h2>
              <Seeks lobby={lobby} />
            </section>
            <section>
              <header>
                <h2>Tournaments</h2>
                <a href={pathTo("tournaments")}>All</a>
              </header>
              {lobby.tournaments.length > 0 ? (
                <TournamentRows tournaments={lobby.tournaments.slice(0, 4)} />
              ) : (
                <Note>None is on.</Note>
              )}
            </section>
            <section>
              <h2>Online</h2>
              <Online lobby={lobby} />
            </section>
          </div>
          <section>
            <header>
              <h2>In play</h2>
              {lobby.gamesInPlay > 6 && <a href={pathTo("live-games")}>All {lobby.gamesInPlay}</a>}
            </header>
            <LiveCards ids={ids} most={6} empty="No public game is being played." />
          </section>
          <section>
            <h2>Just finished</h2>
            <FinishedCards step={6} news={news} />
          </section>
        </>
      )}
    </>
  );
}
