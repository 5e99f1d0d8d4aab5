// Counts how often players' moves are the engine's, from the house's reviews of their games.
import { nameOf, rulesNamed } from "../catalog";
import { link } from "../model/connection";
import { playerOf, rulesOf, sideOf, sideOfPly } from "../model/game";
import { Answers, analyse } from "../model/study";
import { Refusal, isRefusal } from "../net/link";
import { ErrorCode, type Game, type Player, Result, Side } from "../protocol";

const most = { neighbours: 4, leaderboardPages: 20, tries: 4 };

/** One player's part in the comparison. */
export interface Sample {
  name: string;
  rating: number;
  /** Those that are still to be reviewed. */
  waiting: Game[];
  games: number;
  moves: number;
  matches: number;
}

/** Newest first. */
export async function ratedGames(name: string): Promise<Game[]> {
  const { games } = await link.ask("getHistory", { name, page: { size: 200 } }, "gameList");
  return games.filter(({ ending }) => ending?.aRating && ending.result !== Result.VOID);
}

export function rulesNameOf(game: Game): string {
  return nameOf(rulesOf(game));
}

/** The people whose ratings are nearest, with some to spare for those who have no games to show. */
async function nearestTo(rating: number, rulesName: string): Promise<Player[]> {
  const ruleset = rulesNamed(rulesName);
  const wanted = 3 * most.neighbours;
  const people: Player[] = [];
  for (let cursor = "", pages = 0; pages < most.leaderboardPages; ++pages) {
    const page = { cursor, size: 500 };
    const { entries, next } = await link.ask("getLeaderboard", { page, ruleset }, "leaderboard");
    const players = entries.flatMap(({ player }) => player ?? []);
    people.push(...players.filter((each) => each.rating && !each.bot && !each.house));
    cursor = next;
    if (!next || people.filter((each) => (each.rating ?? 0) < rating).length >= wanted) break;
  }
  const distance = (player: Player) => Math.abs((player.rating ?? 0) - rating);
  return people.sort((one, next) => distance(one) - distance(next)).slice(0, wanted);
}

function sampleOf(name: string, rating: number, waiting: Game[]): Sample {
  return { name, rating, waiting, games: 0, moves: 0, matches: 0 };
}

/**
 * The player's sample first, and then their neighbours'. `games` are the player's, under one
 * ruleset, and the neighbours have up to about `size` games between them.
 */
export async function chooseSamples(name: string, games: Game[], size: number): Promise<Sample[]> {
  const [latest] = games;
  if (!latest) return [];
  const { aRating, bRating } = latest.ending ?? {};
  const rating = (sideOf(name, latest) === Side.A ? aRating : bRating)?.after ?? 0;
  const samples = [sampleOf(name, rating, games.slice(0, size))];
  // Play against the suspect is no measure of ordinary play.
  const isComparable = (game: Game) =>
    rulesNameOf(game) === rulesNameOf(latest) &&
    [Side.A, Side.B].every((side) => playerOf(game, side)?.name !== name);
  for (const player of await nearestTo(rating, rulesNameOf(latest))) {
    if (samples.length > most.neighbours) break;
    const theirs = (await ratedGames(player.name)).filter(isComparable);
    if (theirs.length === 0) continue;
    samples.push(
      sampleOf(player.name, player.rating ?? 0, theirs.slice(0, Math.ceil(size / most.neighbours))),
    );
  }
  return samples;
}

/** For each game that has been reviewed, `engines_choice` of each move. */
const reviewed = new Answers<(boolean | undefined)[]>();

async function choicesIn(gameId: string): Promise<(boolean | undefined)[]> {
  for (let tries = 1; !reviewed.has(gameId); ++tries) {
    try {
      const { verdicts } = await analyse({ case: "reviewGameId", value: gameId }, "review");
      const choices = verdicts.map(({ enginesChoice }) => enginesChoice);
      reviewed.set(gameId, choices);
    } catch (error) {
      const mayPass = error instanceof Refusal && isRefusal(error, ErrorCode.HOUSE_BUSY);
      if (!mayPass || tries === most.tries) throw error;
      await new Promise((done) => setTimeout(done, error.details.retryAfterMs || 5000));
    }
  }
  return reviewed.get(gameId) ?? [];
}

/**
 * Reviews one more game, or returns false if none is left. The player and the others take turns, so
 * a comparison that is stopped early still has both figures.
 */
export async function countNext([own, ...others]: Sample[]): Promise<boolean> {
  const [other] = others
    .filter(({ waiting }) => waiting.length > 0)
    .sort((one, next) => one.games - next.games);
  const isOwnTurn = own?.waiting[0] && (!other || own.games <= total(others).games);
  const sample = isOwnTurn ? own : other;
  const game = sample?.waiting[0];
  if (!sample || !game) return false;
  const side = sideOf(sample.name, game);
  const choices = (await choicesIn(game.id)).filter((_, index) => sideOfPly(index) === side);
  sample.waiting.shift();
  sample.games += 1;
  sample.moves += choices.filter((choice) => choice !== undefined).length;
  sample.matches += choices.filter(Boolean).length;
  return true;
}

export type Count = Pick<Sample, "games" | "moves" | "matches">;

export function total(samples: Sample[]): Count {
  const sum = (field: keyof Count) => samples.reduce((all, sample) => all + sample[field], 0);
  return { games: sum("games"), moves: sum("moves"), matches: sum("matches") };
}
