// A round's pairings, and its games with what they count as.
import type { ComponentChildren, JSX } from "preact";

import { range } from "../board/pieces";
import { link } from "../model/connection";
import { pathTo } from "../model/place";
import { tables } from "../model/tables";
import { Listed } from "../parts/basics";
import { useList } from "../parts/hooks";
import { useParameter } from "../parts/parameter";
import { EndCause, type Game, Ruling_Kind as Kind, Side } from "../protocol";
import { nameAt } from "../words";
import { t } from "../words/language";
import { byeText, halfByeText } from "./crosstable";
import { hasRounds } from "./rows";
import { scoreText } from "./rulings";
import type { Shown } from "./standings";

type Props = Shown & { onCorrect?: (game: Game) => void };

export function gamesInPlay(id: string): Game[] {
  return [...tables.values()].flatMap(({ game, current }) =>
    current && game.tournament?.id === id && !game.ending ? game : [],
  );
}

function line(
  first = "",
  middle: ComponentChildren,
  second = "",
  tags: unknown[] = [],
): JSX.Element {
  return (
    <div>
      <bdi>{first}</bdi> <b>{middle}</b> <bdi>{second}</bdi>{" "}
      {tags.some(Boolean) && <small>{tags.filter(Boolean).join(" · ")}</small>}
    </div>
  );
}

function GameRow({ game, tournament, summary, onCorrect }: Props & { game: Game }): JSX.Element {
  const { id, a, b, ending, moves } = game;
  const ruling = tournament.rulings.filter(({ gameId }) => gameId === id).pop();
  const isReplayed = ruling?.kind === Kind.REPLAY;
  const isUnplayed = moves.length === game.tournament?.openingPlies;
  const score = ending ? scoreText(ending.result) : "·";
  const durationMs = summary.settings?.durationMs;
  const isLate = ending && durationMs && ending.endedUnixMs - summary.startedUnixMs >= durationMs;
  const tags = [
    isLate && t("an arena’s game|ended too late to count"),
    !ending && t("a game|in play"),
    (ending?.cause === EndCause.NO_SHOW || (ending?.cause === EndCause.REMOVED && isUnplayed)) &&
      t("a game|walkover"),
    isReplayed
      ? t("a game|replayed, and does not count")
      : ruling && t("a game|corrected, and counts as {score}", { score: scoreText(ruling.result) }),
  ];
  const names = { first: nameAt(game, Side.A), second: nameAt(game, Side.B) };
  return (
    <li>
      <a href={pathTo("games", id)}>
        {line(a?.player?.name, ruling ? <s>{score}</s> : score, b?.player?.name, tags)}
      </a>
      {onCorrect && ending && !isReplayed && !isLate && (
        <button
          class="slim"
          aria-label={t("Correct {first} v {second}", names)}
          onClick={() => onCorrect(game)}
        >
          {t("a game’s result|Correct")}
        </button>
      )}
    </li>
  );
}

/** With 0 for `round`, all the games, the latest first. */
function Round({ round, ...props }: Props & { round: number }): JSX.Element {
  const { standings, pairings } = props.tournament;
  const { id, gamesFinished } = props.summary;
  const roundOf = ({ tournament }: Game) => tournament?.round ?? 0;
  const isWanted = (game: Game) => !round || roundOf(game) === round;
  const list = useList(
    round ? 100 : 20,
    async (page) => {
      const asked = { page, tournamentId: id, withVoid: true };
      const { games, next } = await link.ask("listGames", asked, "gameList");
      return { games, next: games.some((game) => roundOf(game) < round) ? "" : next };
    },
    ({ games }) => games.filter(isWanted),
    [gamesFinished, props.tournament.rulings.length],
  );
  const finished = list.value ?? [];
  const live = gamesInPlay(id).filter(
    (game) => isWanted(game) && !finished.some((each) => each.id === game.id),
  );
  const row = (game: Game) => <GameRow key={game.id} game={game} {...props} />;
  const inOrder = [...finished].reverse().concat(live);
  const meetings = pairings
    .filter((pairing) => pairing.round === round)
    .flatMap(({ first, second }) => {
      const names = [first, second].map((place) => standings[place ?? -1]?.player?.name);
      const own = inOrder.filter(({ a, b }) =>
        [a, b].every((seat) => names.includes(seat?.player?.name)),
      );
      if (own.length > 0) return own.map(row);
      return <li key={first}>{line(names[0], "·", names[1] ?? byeText)}</li>;
    });
  const halves = standings
    .filter(({ halfByes }) => halfByes.includes(round))
    .map(({ player }) => <li key={player?.name}>{line(player?.name, "·", halfByeText)}</li>);
  const rows = meetings.length > 0 ? [...meetings, ...halves] : finished.map(row);
  return (
    <Listed
      list={{ ...list, value: list.value && rows }}
      empty={t("a list of games|There is none.")}
    >
      {(items) => <ul class="rows pairings">{items}</ul>}
    </Listed>
  );
}

export function Rounds(props: Props): JSX.Element {
  const { summary } = props;
  const [chosen, choose] = useParameter("round", "");
  const last = hasRounds(summary) ? summary.round : 0;
  const round = range(last).includes(Number(chosen) - 1) ? Number(chosen) : last;
  return (
    <section class="rounds">
      <header>
        <h2>{round ? t("Round {number}", { number: round }) : t("games|Finished")}</h2>
        <p class="buttons">
          {range(last > 1 ? last : 0).map((before) => (
            <button
              key={before}
              class="slim"
              aria-label={t("Round {number}", { number: before + 1 })}
              aria-pressed={before + 1 === round}
              onClick={() => choose(before + 1 === last ? "" : `${before + 1}`)}
            >
              {before + 1}
            </button>
          ))}
        </p>
      </header>
      <Round key={round} round={round} {...props} />
    </section>
  );
}
