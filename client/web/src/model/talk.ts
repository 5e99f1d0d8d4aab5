// What the players of a game have said. The tab keeps it too, since the server soon forgets.
import { randomId } from "../net/random";
import type { Game, Game_Remark as Remark, Said } from "../protocol";
import { link, listen } from "./connection";
import { playerOf } from "./game";
import { account } from "./identity";
import { complain } from "./notices";
import { place } from "./place";
import { Stored } from "./stored";

export interface Line {
  id: string;
  gameId: string;
  /** Absent from the page's own notes, such as what came of an offer. */
  by?: string;
  text: string;
  /** The first two are for our own lines, and the last for the opponent's. */
  state?: "unsent" | "unheard" | "unread";
}

const kept = new Stored("talk", { owner: "", lines: [] as Line[] }, "sessionStorage");
const mostKept = 500;
/** The lines that this page has handed to the link, which sends them until they are answered. */
const underWay = new Set<string>();

function keep(lines: Line[]): void {
  kept.set({ owner: account.name, lines: lines.slice(-mostKept) });
}

function allLines(): Line[] {
  return kept.value.owner === account.name ? kept.value.lines : [];
}

export function talkOf({ id }: Game): Line[] {
  return allLines().filter(({ gameId }) => gameId === id);
}

function restate(applies: (line: Line) => boolean, state?: Line["state"]): void {
  const lines = allLines();
  if (lines.some(applies)) keep(lines.map((line) => (applies(line) ? { ...line, state } : line)));
}

/** Ends that state for all of a game's lines. */
export function clearLines({ id }: Game, state: "unheard" | "unread"): void {
  restate((line) => line.gameId === id && line.state === state);
}

export function note({ id: gameId, yourSide }: Game, text: string): void {
  // The small boards of a list would crowd out the player's own talk.
  if (!yourSide && place().name !== gameId) return;
  keep([...allLines(), { id: `${randomId()}`, gameId, text }]);
}

/** A line that is refused is taken out again. */
async function deliver({ id, gameId, text }: Line): Promise<void> {
  underWay.add(id);
  try {
    await link.ask("say", { gameId, text, id: BigInt(id) });
    restate((line) => line.id === id && line.state === "unsent");
  } catch (refusal) {
    keep(allLines().filter((line) => line.id !== id));
    throw refusal;
  } finally {
    underWay.delete(id);
  }
}

export function say({ id: gameId }: Game, text: string): Promise<void> {
  const line: Line = { id: `${randomId()}`, gameId, by: account.name, text, state: "unsent" };
  keep([...allLines(), line]);
  return deliver(line);
}

/** Takes in a line from the server, which the page may have already. */
export function hear(game: Game, remark: Remark | Said): void {
  const [id, isOurs] = [`${remark.id || randomId()}`, remark.by === game.yourSide];
  const isUnheard = "unheard" in remark && remark.unheard;
  const state = !isOurs ? "unread" : isUnheard ? "unheard" : undefined;
  const known = talkOf(game).find((line) => line.id === id);
  if (known)
    return restate((line) => line === known && (isUnheard || line.state === "unsent"), state);
  const by = playerOf(game, remark.by)?.name ?? "";
  keep([...allLines(), { id, gameId: game.id, by, text: remark.text, state }]);
  if (!isOurs) clearLines(game, "unheard");
}

listen({
  // What was unsent when the page was reloaded.
  welcome() {
    const left = allLines().filter(({ id, state }) => state === "unsent" && !underWay.has(id));
    for (const line of left) deliver(line).catch(complain);
  },
});
