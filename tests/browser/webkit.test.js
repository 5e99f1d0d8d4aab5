// The main jobs in WebKit, which is the engine of every browser on an iPhone.
import assert from "node:assert/strict";

import { move, openPane, phone, press, sees } from "./rig.js";
import { webkitScenario } from "./webkit.js";

async function play(page, name) {
  await page.click(`.playable [role=gridcell][aria-label^="${name},"]`);
}

/** Nothing is wider than the window, and a board is all in sight, with square cells. */
async function look(page, name) {
  await page.picture(name);
  const faults = await page.evaluate(() => {
    const cells = [...document.querySelectorAll(".tabletop [role=gridcell]")];
    const isWhole = ({ left, top, right, bottom, width, height }) =>
      Math.min(left, top, innerWidth - right, innerHeight - bottom) >= 0 &&
      width > 15 &&
      Math.abs(width - height) < 1;
    return {
      overflow: Math.max(0, document.documentElement.scrollWidth - innerWidth),
      badCells: cells.filter((each) => !isWhole(each.getBoundingClientRect())).length,
    };
  });
  assert.deepEqual(faults, { overflow: 0, badCells: 0 }, name);
}

async function playTheComputer(page) {
  await page.goto("");
  await page.click(".tiles label", "Tic-tac-toe");
  await look(page, "front");
  await page.press("Play level");
  const count = (selector) =>
    page.evaluate((all) => document.querySelectorAll(all).length, selector);
  for (;;) {
    await page.sees(".playable, .status.over");
    if (await count(".status.over")) break;
    const free = await count("[aria-label*=free]");
    await page.click(".playable [aria-label*=free]");
    await page.waitFor(
      (free) => document.querySelectorAll("[aria-label*=free]").length < free,
      free,
    );
  }
  await look(page, "result");
  await page.press("Review");
  await page.sees("main", "Every verdict is proved.");
  await look(page, "review");
}

async function playAFriend(page, rig) {
  await page.click(".brand");
  await page.click(".tiles label", "Connect Four");
  await page.click("option", "Mine");
  await page.press("Make a link");
  const field = await page.sees("input", "The invitation’s link");
  await look(page, "invitation");
  const friend = await rig.visitor(await page.evaluate(({ value }) => value, field), phone);
  await press(friend, "Accept and play");
  for (const column of [1, 2, 3]) {
    await play(page, `column ${column}`);
    await move(friend, `column ${column}`);
  }
  await page.click("[role=tab]", "Chat");
  await page.type("A message", "<b>good</b> luck");
  await page.press("Send");
  await openPane(friend, "Chat");
  await sees(friend, "<b>good</b> luck");
  await friend.getByLabel("A message").fill("спасибо");
  await press(friend, "Send");
  await page.sees("main", "спасибо");
  await look(page, "chat");
  await play(page, "column 4");
  await page.sees(".status.over", "You win!");
  await openPane(friend, "Game");
  await press(friend, "Rematch");
  await page.press("Accept the rematch");
  await move(friend, "column 7");
  await page.sees(".playable [role=gridcell]", "column 7, row 1, Red");
  await look(page, "rematch");
}

/** Safari clears all that scripts have stored after a week without a visit. */
async function outlastAWipe(page) {
  await page.waitFor(() => JSON.parse(localStorage["inarow:/:identity"]).inCookie);
  const name = await page.evaluate(() => document.querySelector(".me").textContent);
  await page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()));
  await page.reload();
  await play(page, "column 6");
  await page.sees("[role=gridcell]", "column 6, row 1, Yellow");
  await page.goto("account");
  await page.sees("main", `You play as ${name}`);
  await look(page, "account");
}

async function tryAPuzzle(page) {
  await page.goto("puzzles");
  await page.click("option", "Gomoku");
  await page.sees("main", "Gomoku. You have solved");
  await page.press("Show the first move");
  await page.click(".playable [aria-label$=recommended]");
  await page.sees(".status.over");
  await page.sees("[role=gridcell]", "winning line");
  await look(page, "puzzle");
}

async function analyseAndReadTheRules(page) {
  await page.goto("analyse?game=tictactoe");
  await play(page, "b2");
  await page.sees("[role=gridcell]", "b2, X");
  await play(page, "b1");
  await page.sees(".lines .worth.win");
  await look(page, "analysis");
  await page.press("Rules");
  await page.sees("dialog:modal figure");
  await look(page, "rules");
  await page.press("Close");
  await page.waitFor(() => !document.querySelector("dialog"));
}

async function install(page) {
  const manifest = await page.evaluate(async () => {
    const { href } = document.querySelector("[rel=manifest]");
    const { name, start_url: start } = await (await fetch(href)).json();
    return [name, new URL(start, href).href];
  });
  assert.deepEqual(manifest, ["inarow", page.site]);
  // WebDriver cannot answer the browser's question, so the page is told that it has leave.
  await page.evaluate(() => {
    Object.defineProperty(Notification, "permission", { value: "granted" });
  });
  await page.press("Menu");
  await page.click("label", "Notifications");
  await page.waitFor(async () => {
    const registration = await navigator.serviceWorker.getRegistration("static/");
    return registration?.active?.state === "activated";
  });
  await look(page, "menu");
}

async function changeTheLanguage(page) {
  await page.click("option[value=ja]");
  await page.sees("html[lang=ja] [role=gridcell]", "b2");
  await look(page, "japanese");
}

const size = { width: 390, height: 720 };

webkitScenario("the main jobs can be done in WebKit", size, async (page, rig) => {
  await playTheComputer(page);
  await playAFriend(page, rig);
  await outlastAWipe(page);
  await tryAPuzzle(page);
  await analyseAndReadTheRules(page);
  await install(page);
  await changeTheLanguage(page);
});
