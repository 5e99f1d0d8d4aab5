// The dialogs that cover the page.
import { changed } from "./changes";

/** What closes each. The last is on top. */
const open: (() => void)[] = [];

export function isCovered(): boolean {
  return open.length > 0;
}

/** It counts as open until what this returns is called. */
export function enterDialog(close: () => void): () => void {
  open.push(close);
  changed();
  return () => {
    open.splice(open.indexOf(close), 1);
    changed();
  };
}

// Back closes a dialog instead of leaving its page, if the browser lets a page refuse that step.
(window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", (event) => {
  const isTraversal = "navigationType" in event && event.navigationType === "traverse";
  if (!isTraversal || !event.cancelable || !isCovered()) return;
  event.preventDefault();
  open[open.length - 1]?.();
});
