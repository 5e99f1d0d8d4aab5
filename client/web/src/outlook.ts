// How a game stands, in words and numbers. A proof never reads like an estimate.
import { type Outlook, Outlook_Value as Value } from "./protocol";

export interface Worth {
  kind: "win" | "draw" | "loss" | "guess";
  /** From 0 for a loss to 1 for a win. Without it, nothing is known. */
  score?: number;
  text: string;
  /** What fits in a cell. */
  sign: string;
}

export function worthOf(outlook: Outlook | undefined): Worth {
  const { value, score, moves } = outlook ?? {};
  const decided = (kind: "win" | "loss", letter: string, score: number): Worth => ({
    kind,
    score,
    text: moves ? `${kind} in ${moves}` : kind,
    sign: `${letter}${moves || ""}`,
  });
  if (value === Value.WIN) return decided("win", "W", 1);
  if (value === Value.LOSS) return decided("loss", "L", 0);
  if (value === Value.DRAW) return { kind: "draw", score: 0.5, text: "draw", sign: "=" };
  if (score === undefined) return { kind: "guess", text: "unknown", sign: "?" };
  // 0% and 100% would pass for proofs.
  const percent = `${Math.min(99, Math.max(1, Math.round(100 * score)))}%`;
  return { kind: "guess", score, text: `about ${percent}`, sign: percent };
}
