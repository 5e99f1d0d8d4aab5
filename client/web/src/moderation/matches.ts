// Counts how often players' moves are the engine's, from the house's reviews of their games.
import { nameOf, rulesNamed } from "../catalog";
import { link } from "../model/connection";
import { playerOf, rulesOf, sideOf, sideOfPly } from "../model/game";
import { analyse } from "../model/study";
import { Refusal, isRefusal } from "../net/link";
import { ErrorCode, type Game, type Player, Result, Side } from "../protocol";

const most = { neighbours: 4, leaderboardPages: 20, tries: 4, games: 100 };
/** With fewer than these behind a figure, a large difference can be chance. */
export const enough = { moves: 100, games: 5 };

/** `games` are those in which a move counted. */
export interface Count {
  games: number;
  moves: number;
  matches: number;
}

/** One player's part in the comparison. */
export interface Sample extends Count {
  name: string;
  rating: number;
  /** The games that are still to be reviewed, with the player's side. */
  waiting: { id: string; side: Side }[];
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

function sampleOf(name: string, rating: number, games: Game[]): Sample {
  const waiting = games
    .slice(0, most.games)
    .map((game) => ({ id: game.id, side: sideOf(name, game) }));
  return { name, rating, waiting, games: 0, moves: 0, matches: 0 };
}

/** The player's sample first, and then their neighbours'. */
export async function chooseSamples(name: string, rulesName: string): Promise<Sample[]> {
  const gamesOf = async (player: string) =>
    (await ratedGames(player)).filter((game) => rulesNameOf(game) === rulesName);
  const games = await gamesOf(name);
  const [latest] = games;
  if (!latest) return [];
  const { aRating, bRating } = latest.ending ?? {};
  const rating = (sideOf(name, latest) === Side.A ? aRating : bRating)?.after ?? 0;
  const samples = [sampleOf(name, rating, games)];
  // Play against the suspect is no measure of ordinary play.
  const isComparable = (game: Game) =>
    [Side.A, Side.B].every((side) => playerOf(game, side)?.name !== name);
  for (const player of await nearestTo(rating, rulesName)) {
    if (samples.length > most.neighbours) break;
    const theirs = (await gamesOf(player.name)).filter(isComparable);
    if (theirs.length > 0) samples.push(sampleOf(player.name, player.rating ?? 0, theirs));
  }
  return samples;
}

export function total(samples: Sample[]): Count {
  const sum = (field: keyof Count) => samples.reduce((all, sample) => all + sample[field], 0);
  return { games: sum("games"), moves: sum("moves"), matches: sum("matches") };
}

export function isShortOf(moves: number, count: Count): boolean {
  return count.moves < moves || count.games < enough.games;
}

/**
 * Whose game to review next, until the player has that many moves and so have the others together.
 * Whoever has fewest is next, so a comparison that is stopped early still has both figures.
 */
export function nextSample(samples: Sample[], moves: number): Sample | undefined {
  return [samples.slice(0, 1), samples.slice(1)]
    .filter((group) => isShortOf(moves, total(group)))
    .sort((one, next) => total(one).moves - total(next).moves)
    .flatMap((group) => group.sort((one, next) => one.moves - next.moves))
    .find(({ waiting }) => waiting.length > 0);
}

async function choicesIn(gameId: string): Promise<(boolean | undefined)[]> {
  for (let tries = 1; ; ++tries) {
    try {
      const { verdicts } = await analyse({ case: "reviewGameId", value: gameId }, "review");
      return verdicts.map(({ enginesChoice }) => enginesChoice);
    } catch (error) {
      const mayPass = error instanceof Refusal && isRefusal(error, ErrorCode.HOUSE_BUSY);
      if (!mayPass || tries === most.tries) throw error;
      await new Promise((done) => setTimeout(done, error.details.retryAfterMs || 5000));
    }
  }
}

/** A game whose review is refused is dropped, or it would hold up all that follow it. */
export async function countNext(sample: Sample): Promise<void> {
  const game = sample.waiting.shift();
  if (!game) return;
  const choices = (await choicesIn(game.id)).filter(
    (choice, index) => choice !== undefined && sideOfPly(index) === game.side,
  );
  if (choices.length > 0) sample.games += 1;
  sample.moves += choices.length;
  sample.matches += choices.filter(Boolean).length;
}

/** How far chance alone moves a share, 19 times in 20, if moves are independent (Agresti–Coull). */
export function marginOf({ matches, moves }: Count): number {
  const share = (matches + 2) / (moves + 4);
  return 2 * Math.sqrt((share * (1 - share)) / (moves + 4));
}
