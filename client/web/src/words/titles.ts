import { t } from "./language";

/** The presets, in the order of the first page, and the opening rules. The server says which exist. */
export const titles: Record<string, [title: string, about: string, inSentence?: string]> = {
  tictactoe: [t("Tic-tac-toe"), t("Three in a row wins.")],
  connect4: [t("Connect Four"), t("Discs drop, and four in a row wins.")],
  gomoku: [t("Gomoku"), t("Five or more in a row wins.")],
  renju: [
    t("Renju"),
    t("Five in a row wins. Black may not make six, two fours or two open threes."),
  ],
  caro: [t("Caro"), t("Exactly five in a row wins, unless both ends are blocked.")],
  four: [t("Four in a row"), t("Play anywhere, and four in a row wins.")],
  "gomoku-exact": [t("Exact Gomoku"), t("Exactly five in a row wins; six do not.")],
  pie: [
    t("Pie rule"),
    t("One player places the first piece, and the other may take it over."),
    t("pie rule"),
  ],
  swap2: [
    t("Swap2"),
    t("One player places three pieces, and the other chooses a colour or adds two more."),
    t("swap2"),
  ],
  rif: [
    t("RIF"),
    t("After three stones the colours may be swapped, and Black offers two fifth moves."),
  ],
  yamaguchi: [
    t("Yamaguchi"),
    t(
      "One player places three stones and names how many fifth moves Black must offer. The other chooses a colour.",
    ),
  ],
  soosyrv: [
    t("Soosyrv-8"),
    t(
      "The colours may be swapped after the third and fourth stones, and Black offers up to eight fifth moves.",
    ),
  ],
  taraguchi: [
    t("Taraguchi-10"),
    t("The colours may be swapped after each of five stones, or Black offers ten fifth moves."),
  ],
};

export function titled(name: string): { title: string; about?: string; inSentence: string } {
  const [title = name, about, inSentence = title] = titles[name] ?? [];
  return { title, about, inSentence };
}
