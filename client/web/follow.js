import { fill, html } from "./dom.js";

const patienceMs = 8000;
const retryMs = 2000;

/** The routes whose last request failed. @type {Set<string>} */
const failing = new Set();

/** @param {string} url @param {boolean} failed */
function report(url, failed) {
  if (failed) failing.add(url);
  else failing.delete(url);
  const outage = document.getElementById("outage");
  if (outage) outage.hidden = failing.size === 0;
}

/** @param {string} url */
async function ask(url) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patienceMs);
  try {
    const response = await fetch(url, { signal: abort.signal });
    const text = await response.text();
    // Only the API's own answers are JSON. Anything else is a failure, or a proxy's excuse.
    return { ok: response.ok, text, body: JSON.parse(text) };
  } catch (error) {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Waits that long, and then until someone is looking.
 * @param {number} ms
 */
async function rest(ms) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  while (document.hidden) {
    await new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { once: true });
    });
  }
}

/**
 * Asks for `route` again and again, through any outage, and calls `draw` when the answer changes,
 * until that returns true. A refusal is shown in `area`, and ends it too.
 * @template T
 * @param {Element} area @param {string} route @param {number} periodMs
 * @param {(body: T) => boolean | void} draw
 */
export async function follow(area, route, periodMs, draw) {
  const url = `/api/v1${route}`;
  for (let shown = ""; ;) {
    const reply = await ask(url);
    report(url, reply === null);
    if (reply && !reply.ok) {
      fill(area, html("p", { class: "refusal" }, reply.body.message));
      return;
    }
    if (reply && reply.text !== shown) {
      shown = reply.text;
      if (draw(reply.body)) return;
    }
    await rest(reply ? periodMs : retryMs);
  }
}

/**
 * A parameter of this page's own link, or "".
 * @param {string} name
 */
export function parameter(name) {
  return new URLSearchParams(location.search).get(name) || "";
}

/**
 * `route`, for the part of its list that this page's link names.
 * @param {string} route @param {number} size
 */
export function paged(route, size) {
  return `${route}?${new URLSearchParams({ size: `${size}`, cursor: parameter("cursor") })}`;
}
