// The page's messages, and their translations in locales/.
//   node messages.js update    brings every catalogue into line with the source
//   node messages.js check     fails for a message that is missing, unused or malformed
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { TYPE, parse } from "@formatjs/icu-messageformat-parser";
import { po } from "gettext-parser";

const here = dirname(fileURLToPath(import.meta.url));
const call = /\b((?:t|rich)\(\s*)("(?:[^"\\]|\\.)*")/g;
const translated = readdirSync(join(here, "locales")).filter((name) => name.endsWith(".po"));
export const languages = ["en", ...translated.map((name) => basename(name, ".po")).sort()];

/** By its string in the source: each message's number, context, English and files. */
export function findMessages() {
  const messages = new Map();
  const files = readdirSync(join(here, "src"), { recursive: true }).sort();
  for (const file of files.filter((name) => /\.tsx?$/.test(name))) {
    for (const [, , string] of readFileSync(join(here, "src", file), "utf8").matchAll(call)) {
      const [, msgctxt = "", msgid] = /^(?:([^|]*)\|)?(.*)$/s.exec(JSON.parse(string));
      if (!messages.has(string))
        messages.set(string, { number: messages.size, msgctxt, msgid, files: new Set() });
      messages.get(string).files.add(file);
    }
  }
  return messages;
}

/** The source with numbers for its messages, so that a reader loads only one language. */
export function numbered(source, messages) {
  return source.replace(call, (_, start, string) => `${start}"${messages.get(string).number}"`);
}

const pathOf = (language) => join(here, "locales", `${language}.po`);
const catalogueOf = (language) => po.parse(readFileSync(pathOf(language)), "utf-8");
const entryOf = (catalogue, { msgctxt, msgid }) => catalogue.translations[msgctxt]?.[msgid];

/** What the page loads: each message by its number, and parsed unless it is plain text. */
export function compiled(language, messages) {
  const catalogue = language === "en" ? { translations: {} } : catalogueOf(language);
  return [...messages.values()].map((message) => {
    const parts = parse(entryOf(catalogue, message)?.msgstr[0] || message.msgid);
    return parts.length === 1 && parts[0].type === TYPE.literal ? parts[0].value : parts;
  });
}

function update(language, messages) {
  const old = catalogueOf(language);
  const translations = { "": { "": old.translations[""][""] } };
  for (const message of messages.values()) {
    const { msgctxt, msgid, files } = message;
    const { msgstr = [""], comments } = entryOf(old, message) ?? {};
    (translations[msgctxt] ??= {})[msgid] = {
      ...{ msgctxt, msgid, msgstr },
      comments: { ...comments, reference: [...files].join(" ") },
    };
  }
  const catalogue = { charset: "utf-8", headers: old.headers, translations };
  writeFileSync(pathOf(language), po.compile(catalogue, { foldLength: 0 }));
}

function* everyPart(parts) {
  for (const part of parts) {
    yield part;
    yield* everyPart(part.children ?? Object.values(part.options ?? {}).flatMap((o) => o.value));
  }
}

/** Why that is no good translation of the English, if it is not. */
function faultIn(translation, english, language) {
  if (!translation) return "it is not translated";
  const [ours, theirs] = [english, translation].map((text) => [...everyPart(parse(text))]);
  const isNamed = ({ type }) => type !== TYPE.literal && type !== TYPE.pound;
  const names = (parts) => [...new Set(parts.filter(isNamed).map(({ value }) => value))].sort();
  if (`${names(ours)}` !== `${names(theirs)}`) return `it must have the values ${names(ours)}`;
  for (const { type, pluralType, options } of theirs) {
    if (type !== TYPE.plural) continue;
    const forms = new Intl.PluralRules(language, { type: pluralType }).resolvedOptions();
    if (forms.pluralCategories.some((form) => !options[form]))
      return `its plural needs the forms ${forms.pluralCategories}`;
  }
}

function check(language, messages) {
  const catalogue = catalogueOf(language);
  const unused = new Set(Object.values(catalogue.translations).flatMap(Object.values));
  unused.delete(catalogue.translations[""][""]);
  const complain = ({ msgid }, fault) => {
    console.error(`locales/${language}.po: "${msgid}": ${fault}`);
    process.exitCode = 1;
  };
  for (const message of messages.values()) {
    const entry = entryOf(catalogue, message);
    unused.delete(entry);
    try {
      const fault = faultIn(entry?.msgstr[0], message.msgid, language);
      if (fault) complain(message, fault);
    } catch (error) {
      complain(message, `it is not in ICU's syntax (${error.message})`);
    }
  }
  for (const entry of unused) complain(entry, "the page no longer has this message");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const command = { update, check }[process.argv[2]];
  if (!command) throw new Error("Say update or check, and then any languages.");
  const chosen = process.argv.length > 3 ? process.argv.slice(3) : languages.slice(1);
  const messages = findMessages();
  for (const language of chosen) command(language, messages);
}
