// The real programs and a real Chromium, on loopback and in a temporary folder.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

const programs =
  process.env.INAROW_BIN ?? fileURLToPath(new URL("../../build/bin", import.meta.url));
/** With a folder here, `audit` saves a picture of each screen, and so does a failure. */
export const pictures = process.env.INAROW_SCREENSHOTS;
export const patienceMs = Number(process.env.INAROW_PATIENCE_MS ?? 30_000);

export const phone = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async (each) => (await each).close())));

function launched(program) {
  return (browsers[program] ??= chromium.launch({
    executablePath:
      process.env.INAROW_CHROMIUM ??
      execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim(),
    args: [
      ...["--disable-gpu", "--disable-quic", "--no-proxy-server"],
      // A name for this machine that a browser does not trust as it does loopback.
      "--host-resolver-rules=MAP games.test 127.0.0.1",
    ],
  }));
}

class Program {
  output = "";

  constructor(path, words, home) {
    this.child = spawn(path, words, { env: { ...process.env, INAROW_HOME: home } });
    this.ended = once(this.child, "close");
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.on("data", (bytes) => {
        this.output += bytes;
        this.child.emit("news");
      });
    }
  }

  /** Waits until it has printed that, and returns the pattern's group. */
  async printed(pattern) {
    const signal = AbortSignal.timeout(patienceMs);
    while (!pattern.test(this.output)) {
      await once(this.child, "news", { signal }).catch(() =>
        assert.fail(`no ${pattern} in: ${this.output}`),
      );
    }
    return pattern.exec(this.output)[1];
  }

  type(line) {
    this.child.stdin.write(`${line}\n`);
  }

  async kill() {
    this.child.kill("SIGKILL");
    await this.ended;
  }
}

/** Runs in a page. `take` waits for a message of a kind or for a reply, and removes it. */
async function openSocket(url) {
  const socket = new WebSocket(url);
  const heard = [];
  const next = (type) => new Promise((done) => socket.addEventListener(type, done, { once: true }));
  const send = (message) => socket.send(JSON.stringify(message));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.ping) send({ pong: message.ping });
    else heard.push(message);
  };
  await next("open");
  const take = async (wanted) => {
    for (const until = Date.now() + 30_000; Date.now() < until; await next("message")) {
      const at = heard.findIndex((each) =>
        each.requestId ? each.requestId === wanted : each[wanted],
      );
      if (at >= 0) return heard.splice(at, 1)[0];
    }
    throw new Error(`no ${wanted} in ${JSON.stringify(heard)}`);
  };
  return { send, take };
}

/** The name and token of the page's player, from its storage or else from its cookie. */
export async function signInOf(page) {
  const stored = await page.evaluate(() => JSON.parse(localStorage["inarow:/:identity"]));
  if (stored.token) return stored;
  const [cookie] = await page.context().cookies();
  return { name: stored.name, token: decodeURIComponent(cookie.value).split(" ")[1] };
}

let lastId = 0;

class Client {
  constructor(name, handle) {
    Object.assign(this, { name, handle });
  }

  /** The oldest event of that kind that has not been taken. */
  async event(kind) {
    return (await this.handle.evaluate((socket, kind) => socket.take(kind), kind))[kind];
  }

  async ask(request) {
    const reply = await this.handle.evaluate(
      (socket, message) => (socket.send(message), socket.take(message.requestId)),
      { ...request, requestId: ++lastId },
    );
    assert.equal(reply.error, undefined);
    return reply;
  }

  /** A `seek`, `invite` or `accept`. */
  want(kind, fields) {
    return this.ask({ [kind]: { seekId: ++lastId, ...fields } });
  }
}

export const tictactoe = { width: 3, height: 3, k: 3 };

/** Has two clients enter a match of one game of tic-tac-toe, which the first organises. */
export async function startMatch(clients, games = 1) {
  const settings = { format: "FORMAT_MATCH", game: { ruleset: tictactoe }, games, size: 2 };
  const { tournamentCreated } = await clients[0].ask({
    createTournament: { nonce: ++lastId, settings },
  });
  for (const client of clients) await client.want("accept", { code: tournamentCreated.code });
  return tournamentCreated.id;
}

class Rig {
  folder = mkdtempSync(join(tmpdir(), "inarow-"));
  address = "127.0.0.1:0";
  http = "127.0.0.1:0";
  running = [];
  contexts = [];
  faults = [];

  start(name, ...words) {
    const path = name.startsWith("inarow") ? join(programs, name) : name;
    this.running.push(new Program(path, words, join(this.folder, "home")));
    return this.running.at(-1);
  }

  /** On the ports that it had before, if any. */
  async serve(...options) {
    const data = join(this.folder, "data");
    this.server = this.start(
      "inarow-server",
      "--listen",
      this.address,
      "--http",
      this.http,
      "--data",
      data,
      ...options,
    );
    this.address = await this.server.printed(/listening on (\S+)\n/);
    this.http = await this.server.printed(/http on (\S+)\n/);
    this.url = `http://${this.http}/`;
    if (options.includes("--house")) await this.server.printed(/house is open/);
  }

  /** A browser that has never been here. */
  async visitor(url = this.url, options = {}) {
    // The shell takes half the time of the whole browser, but shows no notifications.
    const isWhole = options.permissions?.includes("notifications");
    const browser = await launched(isWhole ? "chromium" : "chromium-headless-shell");
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(patienceMs);
    context.on("weberror", (fault) => this.faults.push(fault.error().stack));
    context.on(
      "console",
      (line) => /Content Security|Trusted/i.test(line.text()) && this.faults.push(line.text()),
    );
    this.contexts.push(context);
    return tab(context, url);
  }

  async named(name, options, url = this.url) {
    const page = await this.visitor(`${url}account`, options);
    await page.getByLabel("Your name").fill(name);
    // The page itself dismisses the notice, which could be gone before a slow test had pressed.
    const dismiss = () =>
      [...document.querySelectorAll(".inbox button")]
        .filter(({ textContent }) => textContent.includes("Dismiss"))
        .map((button) => button.click()).length;
    await Promise.all([page.waitForFunction(dismiss), press(page, "Take this name")]);
    await sees(page, "You play as");
    await page.locator(".brand").click();
    return page;
  }

  /** A bare client of the protocol, in JSON. It sits beside `page`'s player, or has that name. */
  async client(who, rules = ["gravity", "pie"]) {
    const { name, token } = who.evaluate
      ? await signInOf(who)
      : { name: who, token: who.repeat(16) };
    // Node.js 18 has no WebSocket, so a page lends its own.
    this.lender ??= await this.visitor(`${this.url}account`);
    const handle = await this.lender.evaluateHandle(openSocket, `ws://${this.http}/ws`);
    const client = new Client(name, handle);
    const abilities = { rules };
    const hello = { protocolVersion: 1, name, token, shared: true, attended: true, abilities };
    await client.ask({ hello });
    return client;
  }

  async end() {
    await Promise.all([
      ...this.contexts.map((each) => each.close()),
      ...this.running.map((each) => each.kill()),
    ]);
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.faults, []);
  }
}

export function scenario(name, play) {
  test(name, async () => {
    const rig = new Rig();
    try {
      await play(rig);
    } catch (failure) {
      const pages = pictures ? rig.contexts.flatMap((context) => context.pages()) : [];
      for (const [index, page] of pages.entries())
        await page.screenshot({ path: join(pictures, `failed-${index}.png`) });
      throw failure;
    } finally {
      await rig.end();
    }
  });
}

export async function tab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/**
 * Reads again and again until the value is as `expected`, and returns it. That is a value, a
 * pattern, or a function that asserts. It is not for the absence of what goes by itself in time.
 */
export async function becomes(read, expected, message) {
  for (const end = Date.now() + patienceMs; ; await pause(50)) {
    const value = await read();
    try {
      if (expected instanceof Function) await expected(value);
      else if (expected instanceof RegExp) assert.match(value, expected, message);
      else assert.deepEqual(value, expected, message);
      return value;
    } catch (failure) {
      if (Date.now() > end) throw failure;
    }
  }
}

/** Returns once the page has heard of its new size, and has been drawn at it. */
export async function resize(page, size) {
  await page.setViewportSize(size);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

export const press = (page, name) => page.getByRole("button", { name }).first().click();
export const sees = (page, text) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();
export const cell = (page, label) =>
  page.locator(`[role=gridcell][aria-label^="${label}"]`).first();
export const choose = (page, game) =>
  page.locator(".tiles").getByText(game, { exact: true }).click();
export const select = (page, label, option) =>
  page.getByLabel(label).last().selectOption({ label: option });

/** On a phone, a game's page shows one of its panes at a time. */
export const openPane = (page, name) => page.getByRole("tab", { name }).click();

/** Waits for the page's turn, and plays a cell such as `h8`, or `column 4`. */
export async function move(page, name) {
  await page.locator(".playable").waitFor();
  await cell(page, `${name},`).click();
}

/** Plays the moves for the two pages in turn. */
export async function alternate(pages, moves) {
  for (const [index, name] of moves.entries()) await move(pages[index % 2], name);
}

export function follow(page, name) {
  const isInMenu = name === "Play" && page.viewportSize().width <= 960;
  return isInMenu
    ? browse(page, name)
    : page.getByRole("link", { name, exact: true }).first().click();
}

/** Puts the page's time forward, and has it drawn. Its timers are left alone, so its link stays up. */
export const skip = (page, ms) =>
  page.evaluate((ms) => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + ms;
    dispatchEvent(new Event("popstate"));
  }, ms);

/** Goes to a section by the menu, which is a phone's only way. */
export async function browse(page, section) {
  await press(page, "Menu");
  await page.getByRole("dialog").getByRole("link", { name: section, exact: true }).click();
}

/** The cells that hold a piece, by move: `["b2", "a1"]`. */
export async function pieces(page) {
  const labels = await page
    .locator("[role=gridcell][aria-label*=', move ']")
    .evaluateAll((cells) => cells.map((each) => each.getAttribute("aria-label")));
  const number = (label) => Number(/, move (\d+)/.exec(label)[1]);
  return labels.sort((one, next) => number(one) - number(next)).map((label) => label.split(",")[0]);
}

/** `host` moves first. */
export async function inviteTo(host, friend) {
  await select(host, "First move", "Mine");
  await press(host, "Make a link");
  await friend.goto(await host.getByLabel("The invitation’s link", { exact: true }).inputValue());
  await press(friend, "Accept and play");
  await sees(host, /Your turn|Place a piece/);
}

/** Nothing serious for a screen reader or the eyes, and nothing wider than the window. */
export async function audit(page, name) {
  if (pictures) {
    mkdirSync(pictures, { recursive: true });
    await page.screenshot({ path: join(pictures, `${name}.png`) });
  }
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`),
    [],
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${name} is ${width} px wide`);
}
