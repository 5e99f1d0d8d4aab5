// Who is asking to enter the Swisses that the person arbitrates. The server tells only those who
// follow a tournament, and sends them all its games, so the page asks now and then instead.
import { Format, type Tournament } from "../protocol";
import { changed } from "./changes";
import { link, listen } from "./connection";
import { isOver } from "./entries";
import { account } from "./identity";
import { Stored } from "./stored";

/** By id: those in which somebody is asking. */
export const askedIn = new Map<string, Tournament>();
/** When each is to start. Only a visit adds one, since anybody can be appointed unasked. */
const arbitrated = new Stored<Record<string, number>>("arbitrated", {});

export function arbitrates({ summary, arbiters }: Tournament): boolean {
  return account.name !== "" && [summary?.organiser, ...arbiters].includes(account.name);
}

function forget(id: string): void {
  askedIn.delete(id);
  if (id in arbitrated.value) arbitrated.drop(id);
}

export function noteLatecomers(tournament: Tournament): void {
  const { summary, asking } = tournament;
  if (summary?.settings?.format !== Format.SWISS) return;
  const { id, startedUnixMs, settings } = summary;
  if (isOver(summary) || !arbitrates(tournament)) return forget(id);
  if (asking.length > 0) askedIn.set(id, tournament);
  else askedIn.delete(id);
  const start = Number(startedUnixMs || settings.startUnixMs);
  if (arbitrated.value[id] !== start) arbitrated.update({ [id]: start });
  changed();
}

function poll(): void {
  if (!account.name) return askedIn.clear();
  for (const [id, start] of Object.entries(arbitrated.value))
    if (start <= Date.now())
      link
        .ask("getTournament", { tournamentId: id, top: 1 }, "tournament")
        .then(noteLatecomers, () => forget(id));
}

listen({ welcome: poll });
setInterval(() => link.isOpen && !document.hidden && poll(), 15_000);
