// The tournaments that the person has a code for, and the pause between two of their games.
import { EndCause, TournamentState, type TournamentSummary } from "../protocol";
import { changed } from "./changes";
import { listen } from "./connection";
import { winnerOf } from "./game";
import { go, pathTo, place } from "./place";
import { Stored } from "./stored";
import { tables } from "./tables";
import { acceptCode } from "./waits";

/** By the tournament's id. */
export const codes = new Stored<Record<string, string>>("codes", {});

/** Long enough to see how the last game ended. */
const pauseMs = 8000;

export const pause = { tournament: "", timer: 0 };

/** One that has ended, whose result the person has yet to look at. */
export const over = { tournament: "" };

export function isOver({ state }: TournamentSummary): boolean {
  return state === TournamentState.FINISHED || state === TournamentState.STOPPED;
}

export function endPause(): void {
  clearTimeout(pause.timer);
  pause.tournament = "";
  changed();
}

/** From the board of a game of it that is over. */
function showStandings(tournament: string): void {
  const here = tables.get(place().name)?.game;
  if (here?.ending && here.tournament?.id === tournament) go(pathTo("tournaments", tournament));
}

/** Enters it, or says that the person is ready for its next game. */
export function getReady(tournament: string): void {
  endPause();
  const code = codes.value[tournament];
  if (code) acceptCode(code, tournament);
  showStandings(tournament);
}

listen({
  ended({ gameId, ending }) {
    const table = tables.get(gameId);
    const tournament = table?.game.tournament?.id;
    if (!table?.isOurs || !tournament || !codes.value[tournament]) return;
    endPause();
    if (ending?.cause === EndCause.REMOVED && winnerOf(table.game) !== table.game.yourSide) return;
    Object.assign(pause, { tournament, timer: setTimeout(() => getReady(tournament), pauseMs) });
  },
  game: (game) =>
    game.yourSide && !game.ending && game.tournament?.id === pause.tournament && endPause(),
  tournamentChanged(summary) {
    if (!isOver(summary) || !codes.value[summary.id]) return;
    if (pause.tournament === summary.id) endPause();
    if (place().name !== summary.id) over.tournament = summary.id;
    codes.set(Object.fromEntries(Object.entries(codes.value).filter(([id]) => id !== summary.id)));
  },
});
