// A player's rank and rating in each game, and how the rating came about.
import type { JSX } from "preact";

import { nameOf } from "../catalog";
import { rulesOf, sideOf } from "../model/game";
import { pathTo } from "../model/place";
import { Note } from "../parts/basics";
import { Chart } from "../parts/chart";
import { useLoaded } from "../parts/hooks";
import { useParameter } from "../parts/parameter";
import { type Column, DataTable, tallyColumns } from "../parts/table";
import { type Game, type Profile, type Profile_Score as Score, Side } from "../protocol";
import { dateText, ratingText, rulesTitle } from "../words";
import { locale, t } from "../words/language";
import { rankOf, rankPath } from "./leaderboards";

type Change = { before: number; after: number };

export function ratingChange(name: string, game: Game): Change | undefined {
  return sideOf(name, game) === Side.A ? game.ending?.aRating : game.ending?.bRating;
}

const gameOf = ({ ruleset }: Score) => (ruleset ? nameOf(ruleset) : "");
const titleOf = ({ ruleset }: Score) => (ruleset ? rulesTitle(ruleset) : "");

/**
 * The rated games of a score, oldest first, and the ratings that they went through. Nothing but a
 * refund raises a rating between two games, so each such rise is a step of its own.
 */
function courseOf(name: string, score: Score, history: Game[]) {
  const games = history
    .filter((game) => nameOf(rulesOf(game)) === gameOf(score) && ratingChange(name, game))
    .reverse();
  const steps: { rating: number; refund: number }[] = [];
  const riseTo = (rating: number) => {
    const last = steps.at(-1);
    const refund = last ? Math.round(rating - last.rating) : 0;
    if (!last || refund > 0) steps.push({ rating, refund });
  };
  for (const { before, after } of games.flatMap((game) => ratingChange(name, game) ?? [])) {
    riseTo(before);
    steps.push({ rating: after, refund: 0 });
  }
  // A game may have ended between the loading of the two.
  if (games.at(-1)?.ending?.endedUnixMs === score.ratedUnixMs)
    riseTo(score.entry?.player?.rating ?? 0);
  return { games, steps };
}

type Course = ReturnType<typeof courseOf>;

function RatingChart({ title, games, steps }: Course & { title: string }): JSX.Element | null {
  const [first, last] = [games[0], games.at(-1)];
  if (!first || !last) return null;
  const ratings = steps.map(({ rating }) => rating);
  const [low, high] = [Math.floor(Math.min(...ratings)), Math.ceil(Math.max(...ratings))];
  const caption = t(
    "{game}: between {low} and {high} over the last {count, plural, one {# rated game} other {# rated games}}",
    { game: title, low, high, count: games.length },
  );
  return (
    <figure>
      <figcaption>{caption}</figcaption>
      <Chart
        label={caption}
        heights={ratings.map((rating) => (rating - low) / (high - low || 1))}
        marked={steps.flatMap(({ refund }, at) => (refund || at === steps.length - 1 ? at : []))}
      />
      <div class="ends">
        <small>{dateText(first.startedUnixMs, false)}</small>
        <small>{dateText(last.startedUnixMs, false)}</small>
      </div>
    </figure>
  );
}

function Refunded({ title, steps }: Course & { title: string }): JSX.Element | null {
  const points = steps.reduce((sum, { refund }) => sum + refund, 0);
  if (points === 0) return null;
  return (
    <Note>
      {t(
        "{game}: {points, plural, one {# point was} other {# points were}} given back, because an opponent was disqualified.",
        { game: title, points },
      )}
    </Note>
  );
}

export function Ratings({ profile, games }: { profile: Profile; games: Game[] }): JSX.Element {
  const { scores, player: { name } = { name: "" } } = profile;
  const [picked, pick] = useParameter("chart", "");
  const { value: ranks } = useLoaded(async () => {
    const found = new Map<string, number>();
    // One at a time, since a server takes only a few such questions at once.
    for (const score of scores) found.set(gameOf(score), await rankOf(name, score.ruleset));
    return found;
  }, [profile]);
  if (scores.length === 0) {
    const counted = games.some(({ ending }) => ending?.aRating);
    return (
      <Note>
        {counted ? t("This player is on no leaderboard.") : t("No public game has finished yet.")}
      </Note>
    );
  }
  const rated = scores.filter(({ ratedUnixMs }) => ratedUnixMs);
  const charted = rated.find((score) => gameOf(score) === picked) ?? rated[0];
  const told = (score: Score) => ({ title: titleOf(score), ...courseOf(name, score, games) });
  const game = (score: Score) => (
    <a href={pathTo("leaderboards", gameOf(score))}>{titleOf(score)}</a>
  );
  const rank = (score: Score) => {
    const place = ranks?.get(gameOf(score));
    if (!place) return null;
    return (
      <a
        class="button slim"
        href={rankPath(gameOf(score), name)}
        aria-label={t("Number {rank, number} in {game}", { rank: place, game: titleOf(score) })}
      >
        {place.toLocaleString(locale)}
      </a>
    );
  };
  const rating = (score: Score) => (
    <button
      class="slim"
      aria-pressed={score === charted}
      title={t("Show its chart")}
      onClick={() => pick(gameOf(score))}
    >
      {ratingText(score.entry?.player)}
    </button>
  );
  const lastRated = ({ ratedUnixMs }: Score) => (ratedUnixMs ? dateText(ratedUnixMs, false) : "–");
  const columns: Column<Score>[] = [
    { head: t("Game"), class: "wide", cell: game },
    { head: t("Rank"), cell: rank },
    { head: t("Rating"), cell: (score) => (score.ratedUnixMs ? rating(score) : "–") },
    ...tallyColumns(({ entry }: Score) => entry),
    { head: t("Last rated"), class: "extra", cell: lastRated },
  ];
  return (
    <>
      <DataTable label={t("Ratings")} rows={scores} columns={columns}>
        {charted && <RatingChart {...told(charted)} />}
      </DataTable>
      {rated.map((score) => (
        <Refunded key={gameOf(score)} {...told(score)} />
      ))}
    </>
  );
}
