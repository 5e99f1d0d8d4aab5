// The reader's language. Its catalogue is loaded before any other module runs.
import { IntlMessageFormat } from "intl-messageformat";
import type { ComponentChildren } from "preact";

import { preferences } from "../model/preferences";

/** From the build: English, and each catalogue in locales/. */
declare const LANGUAGES: string[];
export const languages = LANGUAGES;

/** Ours for a browser's tag. Taiwan's `zh-TW`, for example, is `zh-Hant`. */
function languageFor(tag: string): string | undefined {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    return languages.find((each) => each === language || each === `${language}-${script}`);
  } catch {
    // A browser may list a tag that it cannot read, such as `zh-yue`.
    return undefined;
  }
}

const wanted = navigator.languages;
export const language =
  languages.find((each) => each === preferences.value.language) ??
  wanted.map(languageFor).find(Boolean) ??
  "en";
/** For dates and numbers, which also go by the reader's country. */
export const locale = wanted.find((tag) => languageFor(tag) === language) ?? language;
document.documentElement.lang = language;

type Message = ConstructorParameters<typeof IntlMessageFormat>[0];

const catalogue: Message[] = [];
const formats: IntlMessageFormat[] = [];

/** Those of a first load, or with the prefix `more.` the rest. Each file has 0 for the other's. */
export async function loadMessages(prefix = ""): Promise<void> {
  const script = new URL(import.meta.url);
  const reply = await fetch(new URL(`${prefix}${language}.json${script.search}`, script));
  for (const [number, message] of ((await reply.json()) as (Message | 0)[]).entries())
    if (message) catalogue[number] = message;
}

// Nothing can be shown without them, so this waits out a failure of the network.
while (catalogue.length === 0)
  await loadMessages().catch(() => new Promise((done) => setTimeout(done, 1000)));

/** The build has put its number in place of the English. */
function format<Part>(number: string, values: object): string | Part | (string | Part)[] {
  const message = catalogue[+number] ?? "";
  if (typeof message === "string") return message;
  return (formats[+number] ??= new IntlMessageFormat(message, locale)).format<Part>({ ...values });
}

/**
 * A message in the reader's language. It is written in ICU's syntax, as one string in double quotes.
 * Words before a `|` tell translators how it is used, and are not shown.
 */
export function t(message: string, values: Record<string, string | number> = {}): string {
  return format<never>(message, values) as string;
}

type Tag = (inside: ComponentChildren[]) => ComponentChildren;

/** The same, where a value is an element, or a function that draws a `<tag>` of the message. */
export function rich(
  message: string,
  values: Record<string, Tag | ComponentChildren>,
): ComponentChildren {
  return format<ComponentChildren>(message, values);
}

export function chooseLanguage(chosen: string): void {
  preferences.update({ language: chosen });
  location.reload();
}
