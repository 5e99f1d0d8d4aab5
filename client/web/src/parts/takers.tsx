// The bots that have said which challenges they take, and the form that keeps to those.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { clocks, isTimed, nameOf } from "../catalog";
import { isBlocked } from "../community/standing";
import { link } from "../model/connection";
import { account } from "../model/identity";
import { pathTo } from "../model/place";
import { seek } from "../model/waits";
import type { ChallengeRange, Clock, Player, PlayerList_Entry as Entry } from "../protocol";
import { clockName, isolated, listed, rulesTitle } from "../words";
import { t } from "../words/language";
import { Dialog, Name } from "./basics";
import { Check, Select } from "./fields";
import { chosenRules, setup } from "./setup";

/** What a range's clocks are compared by, as game.proto has it. */
function timeForAGame(clock: Clock): number {
  const { baseMs = 0, incrementMs = 0, perMoveMs = 0 } = clock;
  return isTimed(clock) ? baseMs + 40 * (incrementMs + perMoveMs) : Number.MAX_VALUE;
}

/** Its bounds, and the usual clocks between them, the fastest first. */
function clocksIn({ fastest, slowest }: ChallengeRange): Clock[] {
  const [least, most] = [fastest ? timeForAGame(fastest) : 0, timeForAGame(slowest ?? {})];
  const all = [...clocks, setup.value.clock, fastest ?? [], slowest ?? []].flat();
  return [...new Map(all.map((clock) => [clockName(clock), clock])).values()]
    .filter((clock) => least <= timeForAGame(clock) && timeForAGame(clock) <= most)
    .sort((one, next) => timeForAGame(one) - timeForAGame(next));
}

function clocksText({ fastest, slowest }: ChallengeRange): string {
  const ends = { fastest: clockName(fastest), slowest: clockName(slowest) };
  if (!fastest) return isTimed(slowest) ? t("{slowest} or faster", ends) : t("any clock");
  if (ends.fastest === ends.slowest) return ends.fastest;
  return isTimed(slowest) ? t("{fastest} to {slowest}", ends) : t("{fastest} or slower", ends);
}

export function rangeText(takes: ChallengeRange): string {
  const stakes = [takes.rated ? t("rated") : [], takes.casual ? t("casual") : []].flat();
  return [listed(takes.games.map(rulesTitle)), clocksText(takes), listed(stakes)].join(" · ");
}

type Taker = { player: Player; takes: ChallengeRange };
type ChallengeProps = Taker & { onClose: () => void };

/** It starts from the last choices, as far as the bot takes them. */
export function RangeChallenge({ player, takes, onClose }: ChallengeProps): JSX.Element {
  const [game, setGame] = useState(nameOf(chosenRules()));
  const [time, setTime] = useState(clockName(setup.value.clock));
  const [wantsRated, setRated] = useState(setup.value.rated);
  const offered = clocksIn(takes);
  const ruleset = takes.games.find((each) => nameOf(each) === game) ?? takes.games[0];
  const clock = offered.find((each) => clockName(each) === time) ?? offered[offered.length >> 1];
  const hasChoice = takes.rated && takes.casual;
  const rated = hasChoice ? wantsRated : takes.rated;
  const send = () => {
    seek({ ruleset, clock, rated }, player);
    onClose();
  };
  return (
    <Dialog title={t("Challenge {name}", { name: isolated(player.name) })} onClose={onClose}>
      <div class="fields">
        <Select
          label={t("Game")}
          value={ruleset ? nameOf(ruleset) : ""}
          options={takes.games.map((each) => [nameOf(each), rulesTitle(each)])}
          onSet={setGame}
        />
        <Select
          label={t("Clock")}
          value={clockName(clock)}
          options={offered.map((each) => [clockName(each), clockName(each)])}
          onSet={setTime}
        />
      </div>
      <p class="buttons">
        <button class="primary" onClick={send}>
          {t("Send the challenge")}
        </button>
        {hasChoice ? (
          <Check label={t("Rated")} value={rated} onSet={setRated} />
        ) : (
          <span class="tag">{rated ? t("rated") : t("casual")}</span>
        )}
      </p>
    </Dialog>
  );
}

/** Nothing, if none of `entries` is such a bot. With `most`, it links to the rest. */
export function Takers({ entries, most }: { entries: Entry[]; most?: number }): JSX.Element | null {
  const [chosen, choose] = useState<Taker>();
  const takers = entries.flatMap(({ player, takes }) =>
    player && takes && !isBlocked(player.name) ? { player, takes } : [],
  );
  if (takers.length === 0) return null;
  return (
    <section>
      <header>
        <h2>{t("Bots to challenge")}</h2>
        {most && <a href={pathTo("players")}>{t("Players")}</a>}
      </header>
      <ul class="rows">
        {takers.slice(0, most).map(({ player, takes }) => (
          <li key={player.name}>
            <div>
              <Name player={player} />
              <small>{rangeText(takes)}</small>
            </div>
            {!account.watchOnly && player.name !== account.name && (
              <button
                aria-label={t("Challenge {name}", { name: isolated(player.name) })}
                onClick={() => choose({ player, takes })}
              >
                {t("a button|Challenge")}
              </button>
            )}
          </li>
        ))}
      </ul>
      {chosen && <RangeChallenge {...chosen} onClose={() => choose(undefined)} />}
    </section>
  );
}

/** All who are online. A page of them may be empty and still have a next. */
export async function loadTakers(cursor = ""): Promise<Entry[]> {
  const request = { page: { cursor, size: 500 }, takers: true };
  const { players, next } = await link.ask("listPlayers", request, "playerList");
  return next ? [...players, ...(await loadTakers(next))] : players;
}
