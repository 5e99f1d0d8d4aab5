/** The presets, in the order of the first page, and the opening rules. The server says which exist. */
export const titles: Record<string, [title: string, about: string, inSentence?: string]> = {
  tictactoe: ["Tic-tac-toe", "Three in a row wins."],
  connect4: ["Connect Four", "Discs drop, and four in a row wins."],
  gomoku: ["Gomoku", "Five or more in a row wins."],
  renju: ["Renju", "Five in a row wins. Black may not make six, two fours or two open threes."],
  caro: ["Caro", "Exactly five in a row wins, unless both ends are blocked."],
  four: ["Four in a row", "Play anywhere, and four in a row wins."],
  "gomoku-exact": ["Exact Gomoku", "Exactly five in a row wins; six do not."],
  pie: [
    "Pie rule",
    "One player places the first piece, and the other may take it over.",
    "pie rule",
  ],
  swap2: [
    "Swap2",
    "One player places three pieces, and the other chooses a colour or adds two more.",
    "swap2",
  ],
  rif: ["RIF", "After three stones the colours may be swapped, and Black offers two fifth moves."],
  yamaguchi: [
    "Yamaguchi",
    "One player places three stones and names how many fifth moves Black must offer. The other chooses a colour.",
  ],
  soosyrv: [
    "Soosyrv-8",
    "The colours may be swapped after the third and fourth stones, and Black offers up to eight fifth moves.",
  ],
  taraguchi: [
    "Taraguchi-10",
    "The colours may be swapped after each of five stones, or Black offers ten fifth moves.",
  ],
};

export function titled(name: string): { title: string; about?: string; inSentence: string } {
  const [title = name, about, inSentence = title] = titles[name] ?? [];
  return { title, about, inSentence };
}
