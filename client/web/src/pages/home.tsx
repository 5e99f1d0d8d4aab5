import type { JSX } from "preact";

import { isSlow, quickClocks } from "../catalog";
import { WelcomeText } from "../community/site";
import { TournamentRows } from "../events/rows";
import { account } from "../model/identity";
import { pathTo } from "../model/place";
import { siteName } from "../model/site";
import { acceptListing, invite, patientGraceMs, seek } from "../model/waits";
import { Name, Note, Title } from "../parts/basics";
import { FinishedCards, LiveCards } from "../parts/cards";
import { Select } from "../parts/fields";
import { useLobby, useRedraw, useThrottled, useWindowEvent } from "../parts/hooks";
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
import { Takers } from "../parts/takers";
import type { Lobby } from "../protocol";
import { clockName, isolated, settingsText } from "../words";
import { t } from "../words/language";
import { Names } from "./players";
import { Meanwhile, OwnGames, challengeHouse } from "./waiting";

function Ways({ lobby }: { lobby: Lobby | undefined }): JSX.Element {
  const { clock, rated, bestOf } = setup.value;
  const isListed = [{}, ...quickClocks].some((each) => clockName(each) === clockName(clock));
  const makeLink = () => invite(chosenTerms({ graceMs: patientGraceMs, bestOf }), chosenSide());
  const lengths = [3, 5, 7].map((games) => [`${games}`, t("Best of {games}", { games })]);
  return (
    <div class="ways">
      <section class="way computer">
        <h2>{t("Play the computer")}</h2>
        <LevelPicker rules={chosenRules()} lobby={lobby} onPlay={challengeHouse} />
      </section>
      <section class="way">
        <header>
          <h2>{t("Play a friend")}</h2>
          <Select
            bare
            label={t("Series")}
            value={`${bestOf}`}
            options={[["0", t("No series")], ...lengths]}
            onSet={(games) => setup.update({ bestOf: Number(games) })}
          />
        </header>
        <div class="choices">
          <button class="primary" onClick={makeLink}>
            <b>{t("Make a link")}</b> <small>{t("they need nothing else")}</small>
          </button>
        </div>
        <a href={pathTo("together")}>{t("Two players, one device")}</a>
      </section>
      <section class="way">
        <header>
          <h2>{t("Find an opponent")}</h2>
          <RatedCheck />
        </header>
        <div class="choices">
          {[...quickClocks, ...(isListed ? [] : [clock])].map((each) => (
            <button key={clockName(each)} onClick={() => seek(chosenTerms({ clock: each, rated }))}>
              <b>{clockName(each)}</b>{" "}
              {each.baseMs && (
                <small>
                  {t("{count, plural, one {# minute} other {# minutes}}", {
                    count: each.baseMs / 60_000,
                  })}
                </small>
              )}
            </button>
          ))}
        </div>
      </section>
    </div>
  );
}

function Seeks({ lobby }: { lobby: Lobby }): JSX.Element {
  if (lobby.seeks.length === 0) return <Note>{t("Nobody is waiting for a game.")}</Note>;
  return (
    <ul class="rows">
      {lobby.seeks.map((seek) => (
        <li key={seek.listingId}>
          <div>
            <Name player={seek.owner} />
            <small>{settingsText(seek.settings)}</small>
          </div>
          {seek.owner?.name === account.name ? (
            <span class="tag">{t("an open game|yours")}</span>
          ) : (
            !account.watchOnly && (
              <button
                class="primary"
                aria-label={t("against a person|Play {name}", { name: isolated(seek.owner?.name) })}
                onClick={() => acceptListing(seek)}
              >
                {t("accepts an open game|Play")}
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
  if (people.length === 0 && unlisted <= 0) return <Note>{t("Nobody has signed in.")}</Note>;
  return (
    <Names entries={people}>
      {unlisted > 0 && (
        <li>
          <a href={pathTo("players")}>
            {t("players|and {count, number} more", { count: unlisted })}
          </a>
        </li>
      )}{" "}
    </Names>
  );
}

/** What can be joined. */
function Joinable({ lobby }: { lobby: Lobby }): JSX.Element {
  return (
    <>
      <section>
        <h2>{t("Open games")}</h2>
        <Seeks lobby={lobby} />
      </section>
      <Takers entries={lobby.players} most={6} />
      <section>
        <header>
          <h2>{t("Tournaments")}</h2>
          <a href={pathTo("tournaments")}>{t("tournaments|All")}</a>
        </header>
        {lobby.tournaments.length > 0 ? (
          <TournamentRows tournaments={lobby.tournaments.slice(0, 4)} />
        ) : (
          <Note>{t("tournaments|None is on.")}</Note>
        )}
      </section>
    </>
  );
}

function Watching({ lobby }: { lobby: Lobby }): JSX.Element {
  const { games, gamesInPlay: count, gamesEnded } = lobby;
  const news = useThrottled(gamesEnded, 3000);
  useWindowEvent("resize", useRedraw());
  // As many as there is room to show large.
  const most = matchMedia("(min-width: 100rem)").matches ? 6 : 2;
  const idsOf = (slow: boolean) =>
    games.filter(({ settings }) => isSlow(settings?.clock) === slow).map(({ id }) => id);
  return (
    <>
      <section>
        <header>
          <h2>{t("In play")}</h2>
          {count > most && (
            <a href={pathTo("live-games")}>{t("games|All {count, number}", { count })}</a>
          )}
        </header>
        <LiveCards ids={idsOf(false)} spare={idsOf(true)} most={most} wall />
      </section>
      <section>
        <h2>{t("Just finished")}</h2>
        <FinishedCards step={6} news={news} />
      </section>
      <section>
        <h2>{t("players|Online")}</h2>
        <Online lobby={lobby} />
      </section>
    </>
  );
}

export function HomePage(): JSX.Element {
  const lobby = useLobby();
  return (
    <>
      <Title text="" quiet>
        {t("{site}: start a game", { site: isolated(siteName()) })}
      </Title>
      <WelcomeText />
      {lobby && <Meanwhile lobby={lobby} />}
      <div class="abreast">
        <div>
          <OwnGames />
          {account.watchOnly ? (
            <Note>
              {t(
                "This server’s page is for watching. Its games are played with the inarow program.",
              )}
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
          {lobby && <Joinable lobby={lobby} />}
        </div>
        <div>{lobby && <Watching lobby={lobby} />}</div>
      </div>
    </>
  );
}
