import { sentence } from "../words";
import { changed } from "./changes";

export const notices: { text: string }[] = [];

/** Shows a sentence for a while. */
export function notify(text: string, forMs = 7000): void {
  const notice = { text: sentence(text) };
  if (notices.some((each) => each.text === notice.text)) return;
  notices.push(notice);
  setTimeout(() => dismiss(notice), forMs);
  changed();
}

export function dismiss(notice: { text: string }): void {
  if (notices.includes(notice)) notices.splice(notices.indexOf(notice), 1);
  changed();
}

/** For a promise whose failure is only to be told. */
export function complain(error: unknown): void {
  if (error instanceof Error && error.message) notify(error.message);
}
