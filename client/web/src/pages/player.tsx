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
import { useList, useLoaded } from "../parts/hooks";
import {
  RatedCheck,
  TermsFields,
  chooseRules,
  chosenRules,
  chosenTerms,
  setup,
} from "../parts/setup";
import { RangeChallenge, loadTakers, rangeText } from "../parts/takers";
import { type Game, type Player, Result } from "../protocol";
import { dateText, isolated, settingsText, signed } from "../words";
import { rich, t } from "../words/language";
import { Ratings, ratingChange } from "./ratings";

const outcomes = {
  won: t("a game of this player’s|won"),
  lost: t("a game of this player’s|lost"),
  drawn: t("a game of this player’s|drawn"),
  void: t("a game of this player’s|void"),
};

function HistoryRow({ name, game }: { name: string; game: Game }): JSX.Element {
  const side = sideOf(name, game);
  const winner = winnerOf(game);
  const undecided = game.ending?.result === Result.DRAW ? "drawn" : "void";
  const outcome = !winner ? undecided : winner === side ? "won" : "lost";
  const change = ratingChange(name, game);
  return (
    <li>
      <a href={pathTo("games", game.id)}>
        <span class={`outcome ${outcome}`}>{outcomes[outcome]}</span>
        <Token rules={rulesOf(game)} side={side} />
        <div>
          <span>
            {rich("against {name}", { name: <Name player={playerOf(game, other(side))} plain /> })}
          </span>
          <small>
            {settingsText(game.settings)}
            {game.isPrivate && ` · ${t("private")}`} · {dateText(game.startedUnixMs)}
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
    <Dialog title={t("Challenge {name}", { name: isolated(player.name) })} onClose={onClose}>
      <TermsFields withGame />
      <p class="buttons">
        <button class="primary" onClick={send}>
          {t("Send the challenge")}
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
  const mayTake = profile?.player?.bot && profile.online;
  const { value: takers } = useLoaded(async () => (mayTake ? loadTakers() : []), [mayTake]);
  const takes = takers?.find(({ player }) => player?.name === profile?.player?.name)?.takes;
  if (error)
    return (
      <DeadEnd title={t("No such player")}>
        {error.message} <a href={pathTo("players")}>{t("Search for them")}</a>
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
  const form = { player: profile.player, onClose: () => setChallenging(false) };
  const latest = history.value?.[0];
  return (
    <div class="narrow">
      <header>
        <div>
          <Title text={name} />
          <Note>
            {bot && <span class="tag">{t("bot")}</span>}{" "}
            <span class={profile.online ? "tag live" : "tag"}>
              {profile.online ? t("a player|online") : t("a player|offline")}
            </span>
            {isBlocked(name) && [" ", <span class="tag">{t("a player|blocked")}</span>]}
            {latest &&
              ` ${t("Last played on {date}", { date: dateText(latest.startedUnixMs, false) })}`}
          </Note>
          {takes && <Note>{rangeText(takes)}</Note>}
        </div>
        {name === account.name ? (
          <LinkButton to={pathTo("account")} label={t("Name and devices")} />
        ) : (
          <p class="buttons">
            {!account.watchOnly && !isBlocked(name) && (
              <button class="primary" onClick={challenge}>
                {t("a button|Challenge")}
              </button>
            )}
            <DefenceButton player={profile.player} />
            {standing.moderator && (
              <LinkButton to={pathTo("moderation", name)} label={t("Their record")} />
            )}
          </p>
        )}
      </header>
      {challenging &&
        (takes ? <RangeChallenge {...form} takes={takes} /> : <Challenge {...form} />)}
      <LiveCards ids={profile.liveGames.map(({ id }) => id)} most={4} />
      <section>
        <h2>{t("Ratings")}</h2>
        <Ratings profile={profile} games={history.value ?? []} />
      </section>
      <section>
        <h2>{t("Games")}</h2>
        <Listed
          list={history}
          empty={
            name === account.name ? t("You have finished no game yet.") : t("No public game yet.")
          }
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
