import { changed, onChange } from "./changes";

interface Notice {
  text: string;
  since: number;
  /** It is about what the person last did, on the page of this path. */
  about?: string;
}

/** The newest first. */
export let notices: Notice[] = [];

const usualMs = 7000;
/** A notice this new is about the step that is being taken, and not about the one before. */
const freshMs = 1000;

/** Shows a sentence until the person does something else. One that is given longer stays for that long. */
export function notify(text: string, forMs = usualMs): void {
  const about = forMs > usualMs ? undefined : location.pathname;
  const notice = { text, since: performance.now(), about };
  notices = [notice, ...notices.filter((each) => each.text !== text)];
  setTimeout(() => dismiss(notice), forMs);
  changed();
}

export function dismiss(notice: Notice): void {
  notices = notices.filter((each) => each !== notice);
  changed();
}

/** For a promise whose failure is only to be told. */
export function complain(error: unknown): void {
  if (error instanceof Error && error.message) notify(error.message);
}

function isStale({ about, since }: Notice): boolean {
  return about !== undefined && performance.now() > since + freshMs;
}

onChange(() => {
  notices = notices.filter((each) => each.about === location.pathname || !isStale(each));
  for (const notice of notices) notice.about &&= location.pathname;
});

addEventListener("click", ({ target }) => {
  if (target instanceof Element && !target.closest(".top"))
    notices.filter(isStale).forEach(dismiss);
});
