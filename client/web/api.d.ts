// The JSON of docs/web.md, for checking the types of the scripts beside this file.

type Side = "a" | "b";
type Cell = [row: number, col: number];

interface Ruleset {
  name: string;
  description: string;
  width: number;
  height: number;
  k: number;
  gravity: boolean;
  exact: boolean;
  renju: boolean;
  caro: boolean;
  pie: boolean;
  swap2: boolean;
}

interface Settings {
  ruleset: Ruleset;
  clock: string;
  rated: boolean;
}

interface Player {
  name: string;
  bot: boolean;
  rating: number | null;
  provisional: boolean;
}

interface Tally {
  wins: number;
  draws: number;
  losses: number;
}

interface Ending {
  result: "A" | "B" | "Draw" | "Void";
  reason: string;
  line: Cell[];
  ratings_after: Record<Side, number> | null;
  ended_unix_ms: number;
}

interface Game extends Settings, Record<Side, Player> {
  id: string;
  private: boolean;
  tournament: string | null;
  started_unix_ms: number;
  revision: number;
  moves: Cell[];
  turn: Side | null;
  opening: { opener: Side; chosen: string[]; choices: string[]; text: string } | null;
  ending: Ending | null;
}

interface FullGame extends Game {
  times_ms: number[];
  forbidden: Record<number, Cell[] | undefined>;
  clocks: { a_ms: number; b_ms: number; running: boolean; turn_ms: number } | null;
}

interface TournamentSummary extends Settings {
  id: string;
  title: string;
  format: string;
  state: string;
  organiser: string;
  entrants: number;
  round: number;
  games_finished: number;
  games_planned: number;
}

interface Tournament extends TournamentSummary {
  standings: (Tally & { player: Player; byes: number; points: number; tiebreak: number })[];
  pairings: (Tally & { round: number; first: number; second: number | null })[];
  sprt: { name: string; llr: number; lower: number; upper: number; verdict: string } | null;
}

type Page<Name extends string, Item> = Record<Name, Item[]> & { next: string | null };
type GameList = Page<"games", Game>;
type Leaderboard = Page<"entries", Tally & { player: Player }> & { ruleset: Ruleset };
