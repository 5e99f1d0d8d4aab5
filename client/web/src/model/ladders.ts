// A ladder takes an `Accept` for each game, which the page sends after a pause.
import { Attendance, EndCause, Format } from "../protocol";
import { changed } from "./changes";
import { link, listen } from "./connection";
import { attend, attends, codes, isOver } from "./entries";
import { winnerOf } from "./game";
import { complain } from "./notices";
import { tables } from "./tables";
import { acceptCode } from "./waits";

/** Long enough to see how the last game ended. */
const pauseMs = 8000;

export const pause = { ladder: "", timer: 0 };

export function endPause(): void {
  clearTimeout(pause.timer);
  pause.ladder = "";
  changed();
}

/** Enters it, or says that the person is ready for its next game. */
export function getReady(ladder: string, code = codes.value[ladder]): void {
  endPause();
  if (!code) return;
  codes.update({ [ladder]: code });
  acceptCode(code, ladder);
}

async function playOn(id: string): Promise<void> {
  const { summary } = await link.ask("getTournament", { tournamentId: id, top: 1 }, "tournament");
  if (!summary || isOver(summary)) return;
  // An earlier release entered every format with an `Accept`.
  if (summary.settings?.format !== Format.LADDER) return attend(id, Attendance.PRESENT);
  endPause();
  Object.assign(pause, { ladder: id, timer: setTimeout(() => getReady(id), pauseMs) });
}

listen({
  ended({ gameId, ending }) {
    const table = tables.get(gameId);
    const id = table?.game.tournament?.id;
    if (!table?.isOurs || !id || !codes.value[id] || attends(id)) return;
    if (ending?.cause === EndCause.REMOVED && winnerOf(table.game) !== table.game.yourSide) return;
    playOn(id).catch(complain);
  },
  game: (game) =>
    game.yourSide && !game.ending && game.tournament?.id === pause.ladder && endPause(),
  tournamentChanged: (summary) => isOver(summary) && summary.id === pause.ladder && endPause(),
});
