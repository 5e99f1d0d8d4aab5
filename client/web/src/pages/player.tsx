import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Token } from "../board/pieces";
import { nameOf } from "../catalog";
import { link } from "../model/connection";
import { account } from "../model/identity";
import { pathTo } from "../model/place";
import { tables } from "../model/tables";
import { findGame } from "../model/waits";
import { DeadEnd, Dialog, Listed, Name, Note, Title } from "../parts/basics";
import { LiveCards } from "../parts/cards";
import { Chart } from "../parts/chart";
import { useList, useLoaded } from "../parts/hooks";
import {
  RatedCheck,
  TermsFields,
  chooseRules,
  chosenRules,
  chosenTerms,
  setup,
} from "../parts/setup";
import { type Game, type Profile, Result, Side } from "../protocol";
import type { Rules } from "../shapes";
import {
  counted,
  dateText,
  isolated,
  other,
  playerOf,
  ratingText,
  rulesTitle,
  sentence,
  settingsText,
  sideOf,
  signed,
  winnerOf,
} from "../words";

function ratingChange(name: string, game: Game): { before: number; after: number } | undefined {
  return sideOf(name, game) === Side.A ? game.ending?.aRating : game.ending?.bRating;
}

function RatingChart({
  name,
  rules,
  games,
}: {
  name: string;
  rules: Rules;
  games: Game[];
}): JSX.Element | null {
  const rated = games
    .filter(
      (game) =>
        game.settings?.ruleset &&
        nameOf(game.settings.ruleset) === nameOf(rules) &&
        ratingChange(name, game),
    )
    .reverse();
  const [first, last] = [rated[0], rated[rated.length - 1]];
  if (!first || !last) return null;
  const ratings = [
    ratingChange(name, first)?.before ?? 0,
    ...rated.map((game) => ratingChange(name, game)?.after ?? 0),
  ];
  const [low, high] = [Math.floor(Math.min(...ratings)), Math.ceil(Math.max(...ratings))];
  const caption = `${rulesTitle(rules)}: between ${low} and ${high} over the last ${counted(rated.length, "rated game")}`;
  return (
    <figure>
      <figcaption>{caption}</figcaption>
      <Chart
        label={caption}
        heights={ratings.map((rating) => (rating - low) / (high - low || 1))}
        marked={[ratings.length - 1]}
      />
      <div class="ends">
        <small>{dateText(first.startedUnixMs, false)}</small>
        <small>{dateText(last.startedUnixMs, false)}</small>
      </div>
    </figure>
  );
}

function Ratings({ profile, games }: { profile: Profile; games: Game[] }): JSX.Element {
  const [picked, setPicked] = useState<Rules>();
  const charted = picked ?? profile.scores.find(({ ratedUnixMs }) => ratedUnixMs)?.ruleset;
  if (profile.scores.length === 0) return <Note>No public game has finished yet.</Note>;
  return (
    <div class="sheet tight">
      {charted && <RatingChart name={profile.player?.name ?? ""} rules={charted} games={games} />}
      <table>
        <thead>
          <tr>
            <th class="wide">Game</th>
            <th>Rating</th>
            <th>Won</th>
            <th>Drawn</th>
            <th>Lost</th>
            <th class="extra">Last rated</th>
          </tr>
        </thead>
        <tbody>
          {profile.scores.map(
            ({ ruleset, entry, ratedUnixMs }) =>
              ruleset && (
                <tr key={nameOf(ruleset)}>
                  <td class="wide">
                    <a href={pathTo("leaderboards", nameOf(ruleset))}>{rulesTitle(ruleset)}</a>
                  </td>
                  <td>
                    {ratedUnixMs ? (
                      <button
                        class="slim"
                        aria-pressed={charted && nameOf(ruleset) === nameOf(charted)}
                        title="Show its chart"
                        onClick={() => setPicked(ruleset)}
                      >
                        {ratingText(entry?.player)}
                      </button>
                    ) : (
                      "–"
                    )}
                  </td>
                  <td>{entry?.wins}</td>
                  <td>{entry?.draws}</td>
                  <td>{entry?.losses}</td>
                  <td class="extra">{ratedUnixMs ? dateText(ratedUnixMs, false) : "–"}</td>
                </tr>
              ),
          )}
        </tbody>
      </table>
    </div>
  );
}

function HistoryRow({ name, game }: { name: string; game: Game }): JSX.Element {
  const side = sideOf(name, game);
  const winner = winnerOf(game);
  const outcome = winner
    ? winner === side
      ? "won"
      : "lost"
    : game.ending?.result === Result.DRAW
      ? "drawn"
      : "void";
  const change = ratingChange(name, game);
  return (
    <li>
      <a href={pathTo("games", game.id)}>
        <span class={`outcome ${outcome}`}>{outcome}</span>
        {game.settings?.ruleset && <Token rules={game.settings.ruleset} side={side} />}
        <div>
          <span>
            against <Name player={playerOf(game, other(side))} plain />
          </span>
          <small>
            {settingsText(game.settings)}
            {game.isPrivate && " · private"} · {dateText(game.startedUnixMs)}
          </small>
        </div>
        {change && <b>{signed(change.after - change.before)}</b>}
      </a>
    </li>
  );
}

function Challenge({ name, onClose }: { name: string; onClose: () => void }): JSX.Element {
  const send = () => {
    findGame({
      case: "seek",
      value: { settings: chosenTerms({ rated: setup.value.rated }), opponent: name },
    });
    onClose();
  };
  return (
    <Dialog title={`Challenge ${isolated(name)}`} onClose={onClose}>
      <TermsFields withGame />
      <p class="buttons">
        <button class="primary" onClick={send}>
          Send the challenge
        </button>
        <RatedCheck />
      </p>
    </Dialog>
  );
}

export function PlayerPage({ name: asked }: { name: string }): JSX.Element | null {
  const [challenging, setChallenging] = useState(false);
  const ended = [...tables.values()].filter((table) => table.endedAt).length;
  const { value: profile, error } = useLoaded(
    () => link.ask({ case: "getProfile", value: { name: asked } }, "profile"),
    [ended],
  );
  const history = useList(
    async (cursor) => {
      const { games, next } = await link.ask(
        { case: "getHistory", value: { name: asked, page: { cursor, size: 100 } } },
        "gameList",
      );
      return { items: games, next };
    },
    50,
    [ended],
  );
  if (error)
    return (
      <DeadEnd title="No such player">
        {sentence(error.message)} <a href={pathTo("players")}>Search for them</a>.
      </DeadEnd>
    );
  if (!profile?.player) return null;
  // On the game that they play most, unless they play the chosen one too.
  const challenge = () => {
    const played = profile.scores.flatMap(({ ruleset }) => ruleset ?? []);
    if (played[0] && !played.map(nameOf).includes(nameOf(chosenRules()))) chooseRules(played[0]);
    setChallenging(true);
  };
  const { name, bot } = profile.player;
  const latest = history.value?.[0];
  return (
    <div class="narrow">
      <header>
        <div>
          <Title text={name} />
          <Note>
            {bot && <span class="tag">bot</span>}{" "}
            <span class={profile.online ? "tag live" : "tag"}>
              {profile.online ? "online" : "offline"}
            </span>
            {latest && ` Last played on ${dateText(latest.startedUnixMs, false)}`}
          </Note>
        </div>
        {name === account.name ? (
          <a class="button" href={pathTo("account")}>
            Name and devices
          </a>
        ) : (
          !account.watchOnly && (
            <button class="primary" onClick={challenge}>
              Challenge
            </button>
          )
        )}
      </header>
      {challenging && <Challenge name={name} onClose={() => setChallenging(false)} />}
      <LiveCards ids={profile.liveGames.map(({ id }) => id)} most={4} />
      <section>
        <h2>Ratings</h2>
        <Ratings profile={profile} games={history.value ?? []} />
      </section>
      <section>
        <h2>Games</h2>
        <Listed
          list={history}
          empty={name === account.name ? "You have finished no game yet." : "No public game yet."}
        >
          {(games) => (
            <ul class="rows">
              {games.map((game) => (
                <HistoryRow key={game.id} name={name} game={game} />
              ))}
            </ul>
          )}
        </Listed>
      </section>
    </div>
  );
}
