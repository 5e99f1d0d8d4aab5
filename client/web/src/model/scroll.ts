// Back and a reload return to where the page was scrolled. A browser would give up on that before
// the page's lists have come from the server.
import { Stored } from "./stored";

const mostKept = 50;
const patienceMs = 10_000;
const kept = new Stored("scroll", { places: [] as [string, number][] }, "sessionStorage");
const places = new Map(kept.value.places);
let returning: { step: string; top: number; until: number } | undefined;

/** Names this step of the history. Where the browser has no name for it, its link must do. */
function step(): string {
  const { navigation } = window as { navigation?: { currentEntry?: { key: string } | null } };
  return navigation?.currentEntry?.key ?? location.pathname + location.search;
}

/** Whether the page is on its way back to an earlier position, and nothing else should scroll it. */
export function isReturning(): boolean {
  return returning?.step === step() && performance.now() < returning.until;
}

function note(): void {
  if (!isReturning()) places.set(step(), scrollY);
}

function restore(): void {
  if (returning && isReturning()) scrollTo(0, returning.top);
}

function startReturning(): void {
  returning = { step: step(), top: places.get(step()) ?? 0, until: performance.now() + patienceMs };
  restore();
}

export function keepScroll(): void {
  history.scrollRestoration = "manual";
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (load?.type !== "navigate") startReturning();
  addEventListener("popstate", startReturning);
  new ResizeObserver(restore).observe(document.body);
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => (returning = undefined), { capture: true, passive: true });
  for (const type of ["scroll", "click"]) addEventListener(type, note, true);
  addEventListener("pagehide", () => {
    note();
    kept.set({ places: [...places].slice(-mostKept) });
  });
}
