/** @type {Record<string, string>} */
const presets = {
  tictactoe: "Tic-tac-toe",
  four: "Four in a row",
  connect4: "Connect Four",
  gomoku: "Gomoku",
  "gomoku-exact": "Gomoku, exactly five",
  renju: "Renju",
  caro: "Caro",
};

/** @type {Record<string, string>} */
const defeats = {
  resign: "resigned",
  timeout: "ran out of time",
  abandoned: "left the game",
  illegal: "made an illegal move",
  crash: "crashed",
  protocol: "broke the protocol",
};

/** @param {Ruleset} ruleset */
export function rulesetTitle(ruleset) {
  const preset = presets[ruleset.name.replace(/\+(pie|swap2)$/, "")];
  if (!preset) return ruleset.description;
  return `${preset}${ruleset.pie ? ", pie rule" : ""}${ruleset.swap2 ? ", swap2" : ""}`;
}

/** @param {Settings} settings */
export function termsText(settings) {
  const clock = settings.clock === "none" ? "no clock" : settings.clock;
  return `${clock} · ${settings.rated ? "rated" : "casual"}`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} col */
export function columnName(col) {
  return String.fromCharCode("a".charCodeAt(0) + col);
}

/**
 * As a player types it.
 * @param {Cell} cell @param {Ruleset} ruleset
 */
export function cellName([row, col], ruleset) {
  return ruleset.gravity ? `${col + 1}` : `${columnName(col)}${ruleset.height - row}`;
}

/** @param {number} plies @returns {Side} */
export function sideAfter(plies) {
  return plies % 2 === 0 ? "a" : "b";
}

/** @param {Game} game @returns {Side | null} */
export function winnerOf({ ending }) {
  if (ending && ending.result === "A") return "a";
  return ending && ending.result === "B" ? "b" : null;
}

/**
 * Whether the players have yet to get their colours.
 * @param {Game} game
 */
export function colourless({ opening }) {
  return opening !== null && opening.text !== "";
}

/** @param {Game} game */
export function statusText(game) {
  const { ending, opening, turn } = game;
  if (opening && opening.text) return opening.text;
  if (!ending) return `${game[turn || "a"].name} to move`;
  const winner = winnerOf(game);
  if (winner) {
    const loser = game[winner === "a" ? "b" : "a"];
    const how = ending.reason === "line"
      ? ` with ${game.ruleset.k} in a row`
      : `: ${loser.name} ${defeats[ending.reason] || "lost"}`;
    return `${game[winner].name} wins${how}`;
  }
  if (ending.result === "Void") return "Called off: it counts for nobody";
  if (ending.reason !== "full") return "Drawn by agreement";
  const stuck = game.moves.length < game.ruleset.width * game.ruleset.height;
  return stuck ? "Drawn: X has no legal cell" : "Drawn: the board is full";
}

/**
 * A question mark says that it rests on few games.
 * @param {Player} player
 */
export function ratingText({ rating, provisional }) {
  return rating === null ? "" : `${Math.round(rating)}${provisional ? "?" : ""}`;
}

/** @param {number} points */
export function pointsText(points) {
  const whole = Math.floor(points);
  return whole === points ? `${whole}` : `${whole || ""}½`;
}

/** @param {number} ms */
export function clockText(ms) {
  if (ms < 10000) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  const two = (/** @type {number} */ count) => `${Math.floor(count) % 60}`.padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  return `${hours ? `${hours}:${two(seconds / 60)}` : Math.floor(seconds / 60)}:${two(seconds)}`;
}

/** @param {number} unixMs */
export function dateText(unixMs) {
  return new Date(unixMs).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
