// The pictures of the rules, as they are drawn, against what the server says of them.
import assert from "node:assert/strict";

import { audit, becomes, phone, press, scenario, sees } from "./rig.js";

/** Runs in a page. */
function readFigures(figures) {
  return figures.map((figure) => {
    const cells = (selector) =>
      [...figure.querySelectorAll(selector)].map((each) => {
        const { e, f } = each.transform.baseVal[0].matrix;
        return { row: Math.floor(f), col: Math.floor(e) };
      });
    const box = figure.querySelector("svg").viewBox.baseVal;
    return {
      caption: figure.textContent,
      size: {
        width: Math.round(box.width + 2 * box.x),
        height: Math.round(box.height + 2 * box.y),
      },
      moves: cells(".piece"),
      line: figure.querySelector(".winning") ? cells(".piece:not(.beaten)") : [],
      forbidden: cells(".forbidden"),
    };
  });
}

const sorted = (cells = []) => cells.map(({ row = 0, col = 0 }) => `${row} ${col}`).sort();

/** The directions of a line, from the picture's own cells. */
function wayOf([one, next]) {
  return one.row === next.row ? "Across" : one.col === next.col ? "Down" : "Diagonally";
}

const wins = ["Across", "Down", "Diagonally"];
const fouls = ["Double three", "Double four", "Overline"];
const games = [
  ["tictactoe", { k: 3 }, wins],
  ["connect4", { k: 4, gravity: true }, wins],
  ["caro", { k: 5, exact: true, caro: true }, [...wins, "Blocked at both ends", "Too long"]],
  ["gomoku-exact", { k: 5, exact: true }, [...wins, "Too long"]],
  ["3x20x9+exact", { k: 9, exact: true }, ["Down", "Too long"]],
  ["9x3x5+gravity+exact", { k: 5, gravity: true, exact: true }, ["Across", "Too long"]],
  ["6x6x5+renju", { k: 5, renju: true }, [...wins, ...fouls]],
  ["renju", { k: 5, renju: true }, [...wins, ...fouls]],
];

scenario("the server confirms every picture of the rules", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor(rig.url, { ...phone, viewport: { width: 320, height: 568 } });
  const judge = await rig.client("judge", ["gravity", "exact", "renju", "caro"]);
  const ruling = async (ruleset, moves) =>
    (await judge.ask({ analyse: { study: { board: { ruleset, moves } } } })).analysis.board;

  for (const [game, rules, captions] of games) {
    await page.goto(`${rig.url}analyse?game=${game}`);
    await press(page, "Rules");
    await sees(page, "A full board is a draw.");
    const figures = await page.locator("dialog figure").evaluateAll(readFigures);
    const names = figures.map(({ caption }) => caption.split(":")[0]);
    assert.deepEqual(names, captions, game);
    for (const [index, { size, moves, line, forbidden }] of figures.entries()) {
      const [name, ruleset] = [names[index], { ...rules, ...size }];
      const about = `${game}: ${name}`;
      const board = await ruling(ruleset, moves);
      assert.deepEqual(sorted(board.line), sorted(line), about);
      assert.deepEqual(sorted(board.forbidden), sorted(forbidden), about);
      if (wins.includes(name)) {
        assert.deepEqual([board.result, wayOf(line)], ["RESULT_A", name], about);
      } else if (fouls.includes(name)) {
        const { foul } = await ruling(ruleset, [...moves, ...forbidden]);
        assert.equal(foul, `FOUL_${name.toUpperCase().replace(" ", "_")}`, about);
      } else {
        // Only the rule that is being shown keeps it from being a win.
        const without = { ...ruleset, [name === "Too long" ? "exact" : "caro"]: false };
        assert.equal(board.result, undefined, about);
        assert.equal((await ruling(without, moves)).result, "RESULT_A", about);
      }
    }
  }
  await audit(page, "phone-rules");
  await press(page, "Close");
  await becomes(() => page.getByRole("dialog").count(), 0);

  await judge.want("invite", { settings: { ruleset: { width: 3, height: 3, k: 3 } } });
  const { code } = await judge.event("seekOpened");
  for (const [path, k] of Object.entries({ "": 4, [`join/${code}`]: 3 })) {
    await page.goto(rig.url + path);
    await press(page, "Rules");
    await sees(page, `The first to have ${k} in a row wins.`);
  }
});
