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

export function go(path: string, how: "push" | "replace" = "push"): void {
  if (how === "push" && path !== location.pathname + location.search)
    history.pushState(null, "", path);
  else history.replaceState(null, "", path);
  scrollTo(0, 0);
  changed();
}

/** Has the link follow what the page shows, without a step for Back. */
export function rewrite(path: string): void {
  try {
    if (path !== location.pathname + location.search) history.replaceState(null, "", path);
  } catch {
    // Safari refuses when it is done too often, and the next change makes up for it.
  }
}

/** Makes the site's own links change the page without loading it again. */
export function followLinks(): void {
  addEventListener("popstate", changed);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || link.download || !plain || !link.href.startsWith(root.href)) return;
    event.preventDefault();
    go(link.pathname + link.search);
  });
}
