import { changed } from "./changes";
import { Stored } from "./stored";

export const preferences = new Stored("preferences", {
  sound: true,
  /** Whether a hidden tab may show notifications. */
  alerts: false,
  numbers: false,
  bestMoves: true,
  /** How many the analysis board lists. */
  fifthMoves: 5,
  /** The preset whose puzzles are shown. Empty for the game that is chosen to play. */
  puzzles: "",
  /** Empty to follow the system. */
  theme: "",
  /** Empty to follow the browser. */
  language: "",
});

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", changed);

export function theme(): string {
  return preferences.value.theme || (systemIsDark.matches ? "dark" : "light");
}
