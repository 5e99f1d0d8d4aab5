#!/usr/bin/env node
// A player for the json protocol: it stays close to the last move.
const readline = require("node:readline");

/**
 * @param {{ moves: number[][], legal: number[][], width: number, height: number }} turn
 * @returns {number[]}
 */
function choose({ moves, legal, width, height }) {
  const [row, col] = moves.at(-1) ?? [height / 2, width / 2];
  const rated = legal.map((cell) => ({
    cell,
    distance: Math.hypot(cell[0] - row, cell[1] - col) + Math.random(),
  }));
  return rated.reduce((best, each) => (each.distance < best.distance ? each : best)).cell;
}

console.log("ready");
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(choose(JSON.parse(line))));
});
