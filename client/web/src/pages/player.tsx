import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Token } from "../board/pieces";
import { nameOf } from "../catalog";
import { DefenceButton } from "../community/defence";
import { isBlocked, standing } from "../community/standing";
import { link } from "../model/connection";
import { other, playerOf, rulesOf, sideOf, winnerOf } from "../model/game";
import { account } from "../model/identity";
import { pathTo } from "../model/place";
import { tables } from "../model/tables";
import { seek } from "../model/waits";
import { DeadEnd, Dialog, LinkButton, Listed, Name, Note, Title } from "../parts/basics";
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
import { type Column, DataTable, tallyColumns } from "../parts/table";
import {
  type Game,
  type Player,
  type Profile,
  type Profile_Score,
  Result,
  type Ruleset,
  Side,
} from "../protocol";
import {
  counted,
  dateText,
  isolated,
  ratingText,
  rulesTitle,
  sentence,
  settingsText,
  signed,
} from "../words";

function ratingChange(name: string, game: Game): { before: number; after: number } | undefined {
  return sideOf(name, game) === Side.A ? game.ending?.aRating : game.ending?.bRating;
}

type Charted = { name: string; rules: Ruleset; games: Game[] };

function RatingChart({ name, rules, games }: Charted): JSX.Element | null {
  const rated = games
    .filter((game) => nameOf(rulesOf(game)) === nameOf(rules) && ratingChange(name, game))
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
  const [picked, setPicked] = useState<Ruleset>();
  const charted = picked ?? profile.scores.find(({ ratedUnixMs }) => ratedUnixMs)?.ruleset;
  if (profile.scores.length === 0) {
    const counted = games.some(({ ending }) => ending?.aRating);
    return (
      <Note>
        {counted ? "This player is on no leaderboard." : "No public game has finished yet."}
      </Note>
    );
  }
  const game = ({ ruleset }: Profile_Score) =>
    ruleset && <a href={pathTo("leaderboards", nameOf(ruleset))}>{rulesTitle(ruleset)}</a>;
  const rating = ({ ruleset, entry }: Profile_Score) => (
    <button
      class="slim"
      aria-pressed={ruleset && charted && nameOf(ruleset) === nameOf(charted)}
      title="Show its chart"
      onClick={() => setPicked(ruleset)}
    >
      {ratingText(entry?.player)}
    </button>
  );
  const lastRated = ({ ratedUnixMs }: Profile_Score) =>
    ratedUnixMs ? dateText(ratedUnixMs, false) : "–";
  const columns: Column<Profile_Score>[] = [
    { head: "Game", class: "wide", cell: game },
    { head: "Rating", cell: (score) => (score.ratedUnixMs ? rating(score) : "–") },
    ...tallyColumns(({ entry }: Profile_Score) => entry),
    { head: "Last rated", class: "extra", cell: lastRated },
  ];
  return (
    <DataTable rows={profile.scores} columns={columns}>
      {charted && <RatingChart name={profile.player?.name ?? ""} rules={charted} games={games} />}
    </DataTable>
  );
}

function HistoryRow({ name, game }: { name: string; game: Game }): JSX.Element {
  const side = sideOf(name, game);
  const winner = winnerOf(game);
  const undecided = game.ending?.result === Result.DRAW ? "drawn" : "void";
  const outcome = !winner ? undecided : winner === side ? "won" : "lost";
  const change = ratingChange(name, game);
  return (
    <li>
      <a href={pathTo("games", game.id)}>
        <span class={`outcome ${outcome}`}>{outcome}</span>
        <Token rules={rulesOf(game)} side={side} />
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

function Challenge({ player, onClose }: { player: Player; onClose: () => void }): JSX.Element {
  const send = () => {
    seek(chosenTerms({ rated: setup.value.rated }), player);
    onClose();
  };
  return (
    <Dialog title={`Challenge ${isolated(player.name)}`} onClose={onClose}>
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
    () => link.ask("getProfile", { name: asked }, "profile"),
    [ended],
  );
  const history = useList(
    100,
    (page) => link.ask("getHistory", { name: asked, page }, "gameList"),
    ({ games }) => games,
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
            {isBlocked(name) && [" ", <span class="tag">blocked</span>]}
            {latest && ` Last played on ${dateText(latest.startedUnixMs, false)}`}
          </Note>
        </div>
        {name === account.name ? (
          <LinkButton to={pathTo("account")} label="Name and devices" />
        ) : (
          <p class="buttons">
            {!account.watchOnly && !isBlocked(name) && (
              <button class="primary" onClick={challenge}>
                Challenge
              </button>
            )}
            <DefenceButton player={profile.player} />
            {standing.moderator && (
              <LinkButton to={pathTo("moderation", name)} label="Their record" />
            )}
          </p>
        )}
      </header>
      {challenging && <Challenge player={profile.player} onClose={() => setChallenging(false)} />}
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
