// A board is drawn in units of one cell, so it is sharp at any size.
import { svg } from "./dom.js";
import { cellName, columnName, counted, sideAfter } from "./words.js";

/** @param {number} count */
function upTo(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/**
 * X or O about the origin.
 * @param {Side} side @param {number} reach
 */
function glyph(side, reach) {
  if (side === "b") return svg("circle", { class: "glyph", r: reach * 1.12 });
  const span = 2 * reach;
  return svg("path", {
    class: "glyph",
    d: `M${-reach} ${-reach}l${span} ${span}m0 ${-span}l${-span} ${span}`,
  });
}

/**
 * A side's mark, to stand beside a name.
 * @param {Side} side
 */
export function badge(side) {
  const label = side === "a" ? "X" : "O";
  return svg("svg", { class: `badge ${side}`, viewBox: "-.4 -.4 .8 .8", "aria-label": label },
    glyph(side, 0.26));
}

/** @param {Ruleset} ruleset */
function grid({ width, height, gravity }) {
  const frame = svg("rect", { class: "frame", width, height, rx: Math.max(width, height) / 60 });
  if (gravity) {
    // A line of no length with round ends is a disc, so one path makes all the holes.
    const holes = upTo(width * height).map((at) =>
      `M${(at % width) + 0.5} ${Math.floor(at / width) + 0.5}h0`);
    return [frame, svg("path", { class: "holes", d: holes.join("") })];
  }
  const across = upTo(height - 1).map((row) => `M0 ${row + 1}h${width}`);
  const down = upTo(width - 1).map((col) => `M${col + 1} 0v${height}`);
  return [frame, svg("path", { class: "grid", d: [...across, ...down].join("") })];
}

/** @param {Ruleset} ruleset @param {number} margin */
function coordinates({ width, height, gravity }, margin) {
  const size = margin * 0.52;
  // Browsers round their own baselines to whole units, which here are cells.
  const drop = size * 0.36;
  const below = height + margin / 2 + drop;
  const columns = upTo(width).map((col) =>
    svg("text", { x: col + 0.5, y: below }, gravity ? col + 1 : columnName(col)));
  const rows = upTo(gravity ? 0 : height).map((row) =>
    svg("text", { x: -margin / 2, y: row + 0.5 + drop }, height - row));
  return svg("g", { class: "coordinates", "font-size": size }, ...columns, ...rows);
}

/** @param {Cell} cell @param {Side} side @param {boolean} gravity @param {boolean} last */
function mark([row, col], side, gravity, last) {
  const ground = gravity
    ? svg("circle", { class: "disc", r: 0.42 })
    : last && svg("rect", { class: "glow", x: -0.45, y: -0.45, width: 0.9, height: 0.9, rx: 0.1 });
  return svg("g", {
    class: `mark ${side}${last ? " last" : ""}`,
    transform: `translate(${col + 0.5} ${row + 0.5})`,
  }, ground, glyph(side, gravity ? 0.15 : 0.25));
}

/** @param {Cell} cell */
function barred([row, col]) {
  return svg("path", {
    class: "forbidden",
    transform: `translate(${col + 0.5} ${row + 0.5})`,
    d: "M-.08 -.22v.44M.08 -.22v.44M-.22 -.08h.44M-.22 .08h.44",
  });
}

/** @param {Cell[]} line */
function strike(line) {
  const cells = [...line].sort((one, other) => one[0] - other[0] || one[1] - other[1]);
  const points = cells.map(([row, col]) => `${col + 0.5},${row + 0.5}`);
  return svg("polyline", { class: "strike", points: points.join(" ") });
}

/**
 * The board after `plies` moves.
 * @param {Game} game @param {number} plies @param {boolean} labelled
 * @param {Cell[]} forbidden
 */
export function board(game, plies, labelled, forbidden = []) {
  const { ruleset, ending } = game;
  const { width, height, gravity } = ruleset;
  const moves = game.moves.slice(0, plies);
  const edge = Math.max(width, height) / 100;
  const margin = labelled ? (Math.max(width, height) + 1.5) / 19 : edge;
  const left = gravity ? edge : margin;
  const last = plies > 0 ? `, the last at ${cellName(moves[plies - 1], ruleset)}` : "";
  const fouls = forbidden.map((cell) => `, ${cellName(cell, ruleset)} forbidden`).join("");
  return svg("svg", {
    class: gravity ? "board gravity" : "board",
    viewBox: `${-left} ${-edge} ${width + left + edge} ${height + margin + edge}`,
    role: "img",
    "aria-label": `The board after ${counted(plies, "move")}${last}${fouls}`,
  },
  ...grid(ruleset),
  labelled && coordinates(ruleset, margin),
  ending !== null && ending.line.length > 0 && plies === game.moves.length && strike(ending.line),
  ...forbidden.map(barred),
  ...moves.map((cell, ply) => mark(cell, sideAfter(ply), gravity, ply === plies - 1)));
}
