// How a game stands, in words and numbers. A proof never reads like an estimate.
import { type Outlook, Outlook_Value as Value } from "./protocol";
import { locale, t } from "./words/language";

export interface Worth {
  kind: "win" | "draw" | "loss" | "guess";
  /** From 0 for a loss to 1 for a win. Without it, nothing is known. */
  score?: number;
  text: string;
  /** What fits in a cell. */
  sign: string;
}

const percents = new Intl.NumberFormat(locale, { style: "percent" });

/** An estimate. 0% and 100% would pass for proofs. */
export function percentText(score: number): string {
  return percents.format(Math.min(0.99, Math.max(0.01, score)));
}

export function worthOf(outlook: Outlook | undefined): Worth {
  const { value, score, moves = 0 } = outlook ?? {};
  if (value === Value.WIN) {
    const text = moves ? t("win in {moves}", { moves }) : t("a move’s value|win");
    return { kind: "win", score: 1, text, sign: `${t("one letter for a win|W")}${moves || ""}` };
  }
  if (value === Value.LOSS) {
    const text = moves ? t("loss in {moves}", { moves }) : t("a move’s value|loss");
    return { kind: "loss", score: 0, text, sign: `${t("one letter for a loss|L")}${moves || ""}` };
  }
  if (value === Value.DRAW)
    return { kind: "draw", score: 0.5, text: t("a move’s value|draw"), sign: "=" };
  if (score === undefined) return { kind: "guess", text: t("a move’s value|unknown"), sign: "?" };
  const percent = percentText(score);
  const sign = percent.replace(/\s/g, "");
  return { kind: "guess", score, text: t("about {percent}", { percent }), sign };
}
