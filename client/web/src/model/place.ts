import { changed } from "./changes";

/** Where the site starts, which behind a proxy need not be `/`. */
export const root = new URL(document.baseURI);

export function pathTo(...parts: string[]): string {
  return (
    root.pathname + parts.map((part) => encodeURIComponent(part).replaceAll("%2B", "+")).join("/")
  );
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The page that the link names. */
export function place(): { section: string; name: string } {
  const [section = "", name = ""] = location.pathname.slice(root.pathname.length).split("/");
  return { section, name: decoded(name) };
}

/** What the link is to become. A browser refuses changes for a while if they come too often. */
let owed: { url: URL; timer: number } | undefined;

function dropOwed(): void {
  clearTimeout(owed?.timer);
  owed = undefined;
}

/** The link's query, as it was last written. */
export function query(): URLSearchParams {
  return new URLSearchParams((owed?.url ?? location).search);
}

export function go(path: string, how: "push" | "replace" = "push"): void {
  dropOwed();
  if (how === "push" && path !== location.pathname + location.search)
    history.pushState(null, "", path);
  else history.replaceState(null, "", path);
  scrollTo(0, 0);
  changed();
}

/** Has the link follow what the page shows, without a step for Back. */
export function rewrite(path: string): void {
  const url = new URL(path, root);
  dropOwed();
  try {
    if (url.href !== location.href) history.replaceState(null, "", url);
  } catch {
    // Safari throws where the others do nothing.
  }
  if (url.href !== location.href) owed = { url, timer: setTimeout(() => rewrite(path), 1000) };
}

/** Makes the site's own links change the page without loading it again. */
export function followLinks(): void {
  addEventListener("popstate", () => (dropOwed(), changed()));
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || link.download || !plain || !link.href.startsWith(root.href)) return;
    event.preventDefault();
    go(link.pathname + link.search);
  });
}
