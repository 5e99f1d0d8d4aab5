// A review's mistakes, puzzles, and the level that is a close match.
import assert from "node:assert/strict";

import {
  alternate,
  audit,
  becomes,
  cell,
  choose,
  follow,
  inviteTo,
  move,
  phone,
  pieces,
  press,
  resize,
  scenario,
  sees,
  select,
  tab,
} from "./rig.js";

const nameOf = async (locator) => (await locator.getAttribute("aria-label")).split(",")[0];
const countPieces = async (page) => (await pieces(page)).length;

/** Two players at the end of a game of tic-tac-toe. The first had X. */
async function afterGame(rig, moves) {
  await rig.serve("--house");
  const players = [await rig.named("ann"), await rig.named("bo", phone)];
  await choose(players[0], "Tic-tac-toe");
  await inviteTo(...players);
  await alternate(players, moves);
  await Promise.all(players.map((page) => page.locator(".status.over").waitFor()));
  return players;
}

scenario("a mistake is shown with its punishment, and tried until it is mended", async (rig) => {
  // Only an edge loses against the centre, and O makes no other mistake.
  const [, bo] = await afterGame(rig, ["b2", "b1", "a1", "c3", "a3", "a2", "c1"]);
  await press(bo, "Review");
  await sees(bo, "Move 2, b1, throws away");
  const steps = bo.getByRole("group", { name: "How X wins" }).getByRole("listitem");
  await becomes(() => steps.count(), 5);
  const line = (await steps.allTextContents()).map((text) => /([XO])([a-c][1-3])/.exec(text));
  assert.equal(line.map(([, side]) => side).join(""), "XOXOX");
  for (const [index, [, side, name]] of line.entries())
    await cell(bo, `${name}, free, ${side} in step ${index + 1}`).waitFor();
  await becomes(() => bo.locator(".chart .guessed").count(), 0);
  await audit(bo, "phone-punishment");

  await press(bo, "Try again");
  await sees(bo, "In the game, O played b1.");
  await becomes(() => pieces(bo), ["b2"]);
  await becomes(() => bo.locator(".foreseen, circle.advice").count(), 0);
  await move(bo, "a2");
  await bo.locator(".advice.slip").waitFor();
  await becomes(() => pieces(bo), ["b2"]);
  await audit(bo, "phone-retry");
  await press(bo, "Give up");
  await becomes(() => nameOf(bo.locator("[aria-label$=recommended]").first()), /^[ac][13]$/);
  await move(bo, "c3");
  await bo.locator(".status.over").waitFor();
  await becomes(() => pieces(bo), ["b2", "c3"]);
  await press(bo, "Back to the review");
  await sees(bo, "Move 2, b1");
});

scenario("a review's graph draws estimates apart from proofs", async (rig) => {
  await rig.serve("--house");
  const [ann, bo] = [await rig.visitor(), await rig.visitor()];
  await choose(ann, "Gomoku");
  await inviteTo(ann, bo);
  // Move 9 is a mistake however little time the review gets.
  await alternate([ann, bo], ["h8", "h9", "i8", "i9", "j8", "j9", "g8", "g9", "a1", "k9"]);
  await press(ann, "Review");
  await sees(ann, "dashed is estimated");
  // Nobody can prove Gomoku's first moves in seconds, and anybody an open four.
  const provedMoves = () =>
    ann.locator(".chart .line:not(.guessed)").evaluate((path) => {
      const { x, width } = path.getBBox();
      return [x, x + width].map((share) => Math.round((10 * share) / 100)).join(" to ");
    });
  await becomes(provedMoves, /^[2-7] to 10$/);
  await press(ann, "Next mistake");
  await audit(ann, "review-gomoku");
});

scenario("a review opens on the loser's mistake, and proved lines go to the end", async (rig) => {
  await rig.serve("--house");
  const [ann, bo] = [await rig.visitor(), await rig.visitor()];
  await choose(ann, "Gomoku");
  await inviteTo(ann, bo);
  await alternate([ann, bo], "h8 a1 i8 a2 j8 a3 o15 a4 g8 o1 a5 f8 k8".split(" "));
  await press(bo, "Review");
  // Move 10 misses a five. Whether an earlier mistake is found depends on the review's time.
  await sees(bo, /Move ([2468]|10), ..,/);
  await bo.locator(".review .slip").waitFor();
  const better = await nameOf(bo.locator("[aria-label$=recommended]").first());
  await press(bo, "Try again");
  await sees(bo, "Find a better move for White");
  await move(bo, better);
  await sees(bo, `Right: ${better}.`);
  await press(bo, "Back to the review");
  // The block of an open four is no mistake, and loses all the same.
  await bo.locator(".moves").getByRole("button", { name: /^12\./ }).click();
  await bo.locator(".review .lost").getByText("proved", { exact: true }).waitFor();
  await press(bo, "On in the line");
  await cell(bo, "k8, free, Black in step 1").waitFor();

  await ann.goto(`${rig.url}puzzles?game=gomoku&puzzle=40`);
  await press(ann, "Show the first move");
  await press(ann, "Show the whole win");
  const lastStep = ann.locator("[aria-label*='in step 9 of']");
  await lastStep.waitFor();
  await press(ann, "Back in the line");
  await lastStep.waitFor({ state: "detached" });
  await ann.locator("[aria-label*='in step 8 of']").waitFor();
});

/** Plays what the analysis board, in another tab, proves to be the fastest win. */
async function solve(page) {
  const solved = page.locator(".status.over");
  const link = page.locator(".panel").getByRole("link", { name: "Analyse" });
  const helper = await tab(page.context(), "about:blank");
  while (!(await solved.isVisible())) {
    const url = new URL(await link.getAttribute("href"), page.url());
    url.searchParams.delete("move");
    await helper.goto(url.href);
    const best = await helper.locator(".lines li:has(.worth.win) b").first().textContent();
    await move(page, best);
    await sees(page, `Right: ${best}.`);
  }
  await helper.close();
}

scenario("puzzles are solved or skipped, and each preset keeps its place", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor(`${rig.url}puzzles`);
  await select(page, "Puzzles of", "Tic-tac-toe");
  await sees(page, "Tic-tac-toe. You have solved 0 of");
  await solve(page);
  await page.locator("[aria-label*='winning line']").first().waitFor();
  await sees(page, "You have solved 1 of");
  await press(page, "Next puzzle");
  await sees(page, "Puzzle 2 of");
  await press(page, "Skip");
  await sees(page, "Puzzle 3 of");

  await select(page, "Puzzles of", "Gomoku");
  await sees(page, "Puzzle 1 of");
  await press(page, "Show the first move");
  const first = await nameOf(page.locator("[aria-label$=recommended]"));
  await audit(page, "puzzle");
  await move(page, first);
  await cell(page, `${first},`).and(page.locator("[aria-label*=', move ']")).waitFor();
  await page.locator(".status .advice:not(.slip)").waitFor();

  await page.reload();
  await sees(page, "Gomoku. You have solved");
  await select(page, "Puzzles of", "Tic-tac-toe");
  await sees(page, "Puzzle 3 of");
  await sees(page, "You have solved 1 of");
});

scenario("Back, a reload and a shared link return to the same puzzle or drill", async (rig) => {
  await rig.serve("--house");
  const page = await rig.visitor(`${rig.url}puzzles?game=gomoku&puzzle=12`);
  const friend = await rig.visitor("about:blank", phone);
  const viewOf = async (reader) => {
    await reader.locator(".status .advice").waitFor();
    return [await reader.locator(".status strong").textContent(), await pieces(reader)];
  };
  const returns = async (title) => {
    const view = await viewOf(page);
    await page.reload();
    await becomes(() => viewOf(page), view);
    await follow(page, "Play");
    await page.locator(".tiles").waitFor();
    await page.goBack();
    await becomes(() => viewOf(page), view);
    await friend.goto(page.url());
    await becomes(() => viewOf(friend), view);
    for (const reader of [page, friend]) await sees(reader, title);
  };

  await press(page, "Show the first move");
  await page.locator("[aria-label$=recommended]").click();
  await sees(page, /(Black|White) answers/);
  await returns("Puzzle 12 of");

  await follow(page, "Learn");
  await sees(page, "Drill 1 of");
  await press(page, "Skip");
  await sees(page, "Drill 2 of");
  await press(page, "Hint");
  const [, hinted] = /Play (..)\./.exec(await page.locator(".status .advice").textContent());
  await move(page, hinted);
  await sees(page, `Right: ${hinted}.`);
  await returns("Drill 2 of");

  for (const [link, text, way, arrival] of [
    ["puzzles?game=gomoku&puzzle=x", "It names no puzzle.", "Puzzles", "Puzzle 1 of"],
    ["learn?drill=99", "Ask again", "Start over", "Drill 1 of"],
  ]) {
    await friend.goto(rig.url + link);
    await sees(friend, text);
    await friend.getByRole("main").getByRole("link", { name: way }).click();
    await sees(friend, arrival);
  }
  await friend.goto(`${rig.url}puzzles?game=tictactoe&puzzle=1&moves=t9-t9`);
  await friend.locator(".trouble").waitFor();
  await friend.locator(".playable").waitFor();
});

/** Runs in a page. Those that are not wholly in the window, or have something over them. */
function outOfView(elements) {
  const isInView = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const spots = [left + 6, right - 6].flatMap((x) => [top + 6, bottom - 6].map((y) => [x, y]));
    return spots.every((spot) => element.contains(document.elementFromPoint(...spot)));
  };
  return elements.filter((each) => !isInView(each)).map((each) => each.outerHTML.slice(0, 90));
}

scenario(
  "a phone shows the board, the verdict and the buttons of a lesson together",
  async (rig) => {
    await rig.serve("--house");
    const page = await rig.visitor("about:blank", { ...phone, deviceScaleFactor: 1 });
    const fits = async (name, words) => {
      await page.locator(words).first().waitFor();
      for (const [width, height] of [
        [740, 340],
        [390, 720],
        [320, 568],
      ]) {
        const where = `${name} at ${width}x${height}`;
        await resize(page, { width, height });
        if (process.env.INAROW_SCREENSHOTS)
          await page.screenshot({ path: `${process.env.INAROW_SCREENSHOTS}/${where}.png` });
        const parts = page.locator(
          `.board, .lesson > header > button, .controls :is(a, button), ${words}`,
        );
        await becomes(() => parts.evaluateAll(outOfView), [], where);
        const isLarge = async () => (await page.locator(".board").boundingBox()).height > 200;
        await becomes(isLarge, true, where);
      }
    };

    await page.goto(`${rig.url}learn`);
    await move(page, "a1");
    await fits("drill", ".status:has(.slip)");
    await page.goto(`${rig.url}puzzles?game=gomoku&puzzle=12`);
    await page.locator(".playable").waitFor();
    await cell(page, "a1,").tap();
    await fits("aimed puzzle", ".status, .confirm");
    await press(page, "Play a1");
    await fits("puzzle", ".status:has(.slip)");
    await page.goto(`${rig.url}analyse?game=renju&moves=h8-h9-i9`);
    await page.locator(".lines li").first().waitFor();
    await fits("analysis", ".turn, .lines li:first-child");
  },
);

scenario("a missed win comes back as a puzzle until it is solved", async (rig) => {
  // After b2 b1, X wins with any move but b3. The rest is a sound draw.
  const [ann] = await afterGame(rig, ["b2", "b1", "b3", "a1", "c1", "a3", "a2", "c2", "c3"]);
  await follow(ann, "Puzzles");
  await sees(ann, "You missed 1 win in your own games.");
  await follow(ann, "Puzzles");
  await sees(ann, "X to move: win in 3");
  await becomes(() => pieces(ann), ["b2", "b1"]);
  await move(ann, "b3");
  await ann.locator(".advice.slip").waitFor();
  await audit(ann, "missed-win");
  await press(ann, "Skip");
  await sees(ann, "Puzzle 1 of");
  await press(ann, "Find it");
  await sees(ann, "A missed win");
  await solve(ann);
  await becomes(() => countPieces(ann), 7);
  // It is no longer stored, so this is all that a friend's browser would have.
  await ann.reload();
  await ann.locator(".status.over").waitFor();
  await becomes(() => countPieces(ann), 7);
  await follow(ann, "Puzzles");
  await sees(ann, "Puzzle 1 of");
  await becomes(() => ann.getByText("You missed").count(), 0);
});

scenario("ten levels lead, and after some losses a lower one is suggested", async (rig) => {
  await rig.serve("--house");
  const page = await rig.named("ann", phone);
  await choose(page, "Gomoku");
  await select(page, "First move", "Mine");
  const level = (number) =>
    page.getByRole("radio", { name: new RegExp(`^level ${number}: .*rated`) });
  await level(10).waitFor();
  const ratings = (await page.locator(".levels label small").allTextContents()).map(Number);
  assert.equal(ratings.length, 10);
  assert.ok(
    ratings.every((rating, at) => at === 0 || rating > ratings[at - 1]),
    `${ratings}`,
  );
  assert.equal(await page.locator(".levels .close").count(), 0);
  await becomes(() => page.locator(".chips li").allTextContents(), ["ann"]);

  for (let games = 0; games < 5; ++games) {
    if (games > 0) await follow(page, "New game");
    await level(6).locator("..").click();
    await press(page, "Play level 6");
    await sees(page, "computer-6");
    await move(page, "h8");
    await page.locator("[aria-label*='White, move 2']").waitFor();
    await press(page, "Resign");
    await press(page, "Yes, resign");
    await page.locator(".status.over").waitFor();
  }
  const [, close] = /A close match for you: level (\d+)/.exec(
    await page.locator(".match").textContent(),
  );
  assert.ok(Number(close) < 6, `level ${close} is suggested`);
  await audit(page, "phone-close-match");

  await follow(page, "New game");
  await sees(page, "your close match");
  await becomes(() => level(close).isChecked(), true);
  await page.locator(".levels").scrollIntoViewIfNeeded();
  await audit(page, "phone-levels");
  await choose(page, "Renju");
  await page.getByRole("button", { name: /^Play level 6 rated/ }).waitFor();
  await page.goBack();
  await press(page, `Play level ${close}`);
  await sees(page, `computer-${close}`);
});
