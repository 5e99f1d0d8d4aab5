// Debian's WebKit on a display of its own, driven through WebDriver.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { freePort } from "./https.js";
import { patienceMs, pictures, scenario } from "./rig.js";
import { startWatching } from "./watch.js";

/** WebDriver has no events, so this asks until the answer is truthy. */
async function until(wanted, ask) {
  let answer;
  for (const end = Date.now() + patienceMs; Date.now() < end; await pause(40)) {
    answer = await ask().catch((failure) => failure);
    if (answer && !(answer instanceof Error)) return answer;
  }
  assert.fail(`WebKit never had ${wanted}: ${answer}`);
}

/** Runs in the page. An option has no box of its own, so its list's box counts. */
function firstShown(selector, text) {
  return [...document.querySelectorAll(selector)].find(
    (each) =>
      (each.closest("select") ?? each).getClientRects().length > 0 &&
      !each.disabled &&
      (each.getAttribute("aria-label") ?? each.innerText).includes(text),
  );
}

class WebKit {
  constructor(driver, site) {
    Object.assign(this, { driver, site });
  }

  async ask(path, body, limitMs = patienceMs) {
    const [method, signal] = [body ? "POST" : "GET", AbortSignal.timeout(limitMs)];
    const request = { method, body: JSON.stringify(body), signal };
    const reply = await fetch(`${this.driver}${path}`, request).catch(({ message }) =>
      assert.fail(`${path} ${request.body}: ${message}`),
    );
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }

  async open({ width, height }) {
    await until("a driver", () => this.ask("/status"));
    const { sessionId } = await this.ask("/session", { capabilities: {} });
    this.driver += `/session/${sessionId}`;
    const toolbar = await this.evaluate(() => outerHeight - innerHeight);
    await this.ask("/window/rect", { width, height: height + toolbar });
  }

  goto(path) {
    return this.ask("/url", { url: `${this.site}${path}` });
  }

  reload() {
    return this.ask("/refresh", {});
  }

  evaluate(code, ...args) {
    return this.ask("/execute/sync", { script: `return (${code})(...arguments)`, args });
  }

  waitFor(code, ...args) {
    return until(`${code}`, () => this.evaluate(code, ...args));
  }

  /** Waits for an element that is shown, with that in its label or its text. */
  sees(selector, text = "") {
    return until(`${selector} "${text}"`, () => this.evaluate(firstShown, selector, text));
  }

  /** With the real mouse or keyboard, so WebKit refuses an element that is covered. */
  act(action, body, selector, text = "") {
    return until(`${selector} "${text}" to ${action}`, async () => {
      const element = await this.evaluate(firstShown, selector, text);
      if (element) await this.ask(`/element/${Object.values(element)[0]}/${action}`, body);
      return element;
    });
  }

  click(selector, text) {
    return this.act("click", {}, selector, text);
  }

  press(name) {
    return this.click("button", name);
  }

  type(label, text) {
    return this.act("value", { text }, "input", label);
  }

  async picture(name) {
    if (!pictures) return;
    mkdirSync(pictures, { recursive: true });
    // The driver never answers for some pictures, which is no fault of the page.
    await this.ask("/screenshot", undefined, 3000).then(
      (png) => writeFileSync(join(pictures, `webkit-${name}.png`), png, "base64"),
      () => console.error(`WebKit gave no picture of ${name}.`),
    );
  }
}

/** The browser and its own processes join the driver's group, which has the driver's id. */
async function startDriver(rig, port) {
  const local = ["-nolisten", "tcp", "-nolisten", "unix"];
  const screen = rig.start("Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", ...local);
  const home = join(rig.folder, "webkit");
  const theme = join(home, ".config/gtk-3.0");
  mkdirSync(theme, { recursive: true, mode: 0o700 });
  // The toolbar would keep the window wider than a phone.
  writeFileSync(join(theme, "gtk.css"), "button, entry { min-width: 0; padding: 0; margin: 0; }");
  const settings = {
    PATH: process.env.PATH,
    LANG: "C.UTF-8",
    DISPLAY: `:${await screen.printed(/^(\d+)\n/m)}`,
    // The other XDG folders are under the home folder.
    HOME: home,
    XDG_RUNTIME_DIR: home,
    TMPDIR: home,
    // It needs no desktop and no graphics card.
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: 1,
    GSETTINGS_BACKEND: "memory",
    WEBKIT_DISABLE_COMPOSITING_MODE: 1,
    WEBKIT_SKIA_ENABLE_CPU_RENDERING: 1,
  };
  const environment = Object.entries(settings).map((pair) => pair.join("="));
  const driver = ["WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`];
  return rig.start("setsid", "env", "-i", ...environment, ...driver);
}

function endGroup(id) {
  try {
    process.kill(-id, "SIGKILL");
  } catch (failure) {
    assert.equal(failure.code, "ESRCH");
  }
}

/** `play` gets a WebKit that has never been here, and the rig. An error in the page fails it. */
export function webkitScenario(name, size, play) {
  scenario(name, async (rig) => {
    await rig.serve("--house");
    const { url, faults } = await startWatching(rig);
    const port = await freePort();
    const driver = await startDriver(rig, port);
    const page = new WebKit(`http://127.0.0.1:${port}`, url);
    try {
      await page.open(size);
      await play(page, rig);
      assert.deepEqual(faults, []);
      // Two planted faults show that real ones would have been heard.
      await page.evaluate(() => {
        document.body.setAttribute("style", "color: red");
        setTimeout(() => document.planted());
      });
      await until("the planted faults", async () => faults.length === 2);
    } catch (failure) {
      console.error(faults, driver.output);
      await page.picture("failed");
      throw failure;
    } finally {
      endGroup(driver.child.pid);
    }
  });
}
