// Opening a file or a pasted game, and saving the board.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { isRefusal } from "../net/link";
import { Delayed } from "../parts/bars";
import { Dialog, Note, Trouble } from "../parts/basics";
import { Form, Select, TextField } from "../parts/fields";
import { useAttempt, useWindowEvent } from "../parts/hooks";
import { isTyping } from "../parts/steps";
import { ErrorCode } from "../protocol";
import { isolated, paragraph, rulesTitle } from "../words";
import { locale, t } from "../words/language";
import { RulesChoice } from "./dialogs";
import { Cancelled, type GivenFile, cancel, contentOf, openFile, progress } from "./transfer";
import type { Work } from "./work";

const languageNames = new Intl.DisplayNames(locale, { type: "language" });
const encodings = [
  ["", "UTF-8"],
  ...Object.entries({
    GBK: "zh-Hans",
    Big5: "zh-Hant",
    Shift_JIS: "ja",
    "EUC-KR": "ko",
    CP1251: "ru",
    CP1252: "en",
  }).map(([name, language]) => [name, `${name} · ${languageNames.of(language)}`]),
];

function isUtf8(bytes: Uint8Array): boolean {
  return !new TextDecoder().decode(bytes).includes("\uFFFD");
}

/** For as long as the house is waited for. */
export function Progress(): JSX.Element {
  return (
    <Delayed ms={400}>
      <div class="transfer">
        <progress aria-label={t("Working on the file…")} {...(progress && { value: progress })} />
        <button class="slim" onClick={cancel}>
          {t("Cancel")}
        </button>
      </div>
    </Delayed>
  );
}

/** A game may be pasted while this part of the panel is out of view. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

interface Props {
  work: Work;
  onOpen: (work: Work) => void;
  onSave: () => Promise<void>;
}

export function Files({ work, onOpen, onSave }: Props): JSX.Element {
  const { tree, source, rulesAssumed } = work;
  const chooser = useRef<HTMLInputElement>(null);
  const [dialog, setDialog] = useState<"paste" | "rules">();
  /** One that the house could not read, perhaps only for its rules or its encoding. */
  const [refused, setRefused] = useState<GivenFile>();
  const { run, isBusy, error } = useAttempt();
  const open = (given: Omit<GivenFile, "content">, bytes: Blob | Uint8Array | string) =>
    run(async () => {
      setDialog(undefined);
      setRefused(undefined);
      const { name } = given;
      let file: GivenFile | undefined;
      try {
        file = { ...given, content: await contentOf(new Blob([bytes as BlobPart])) };
        if (file.content.length === 0) throw new Error(t("It is empty."));
        onOpen(await openFile(file));
      } catch (cause) {
        if (cause instanceof Cancelled) return;
        // In the wrong encoding, half of a character can pass for a bracket.
        if (file && isRefusal(cause, ErrorCode.BAD_REQUEST))
          setRefused({ ...file, undecoded: !file.encoding && !isUtf8(file.content) });
        const failure = name
          ? t("The file “{name}” cannot be opened.", { name: isolated(name) })
          : t("The text cannot be opened.");
        // The browser's own words for a file that it cannot read are not in the page's language.
        const reason = !(cause instanceof DOMException) && (cause as Error).message;
        throw new Error(paragraph(failure, reason), { cause });
      }
    });
  const choose = (field: HTMLInputElement) => {
    const file = field.files?.[0];
    if (file) open({ name: file.name, ruleset: tree.rules }, file);
    // So that the same file can be chosen again.
    field.value = "";
  };
  // The mark says that it is UTF-8 by now, whatever encoding the text itself names.
  const paste = (text: string) => open({ name: "", ruleset: tree.rules }, `\uFEFF${text}`);
  useWindowEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isTyping(event)) paste(text);
  });
  const save = () => {
    setRefused(undefined);
    run(onSave);
  };
  const last = refused ?? source;
  const openAgain = (change: Partial<GivenFile>) =>
    last && open({ ...last, ...change }, last.content);
  const assumed = refused?.ruleset ?? tree.rules;
  const close = () => setDialog(undefined);
  return (
    <>
      {isBusy && <Progress />}
      {error && !(error instanceof Cancelled) && (
        <div ref={reveal}>
          <Trouble error={error} />
        </div>
      )}
      {(refused ?? rulesAssumed) && (
        <div class="match">
          <span>
            {refused
              ? t("If it names no rules, these were assumed: {rules}.", {
                  rules: rulesTitle(assumed),
                })
              : t("The file does not name its rules, so these are assumed: {rules}.", {
                  rules: rulesTitle(assumed),
                })}
          </span>
          <button class="slim" onClick={() => setDialog("rules")}>
            {t("Change the rules")}
          </button>
        </div>
      )}
      {last && (last.undecoded || last.encoding) && (
        <div class="match" ref={last.undecoded ? reveal : undefined}>
          {last.undecoded && (
            <span>{t("Some of the file’s text cannot be read. Choose its encoding.")}</span>
          )}
          <Select
            label={t("of a file’s text|Encoding")}
            value={last.encoding ?? ""}
            options={encodings}
            wide
            onSet={(encoding) => openAgain({ encoding })}
          />
        </div>
      )}
      {!!source?.skipped && (
        <Note>
          {paragraph(
            t("{count, plural, one {# game} other {# games}} of the file cannot be read.", {
              count: source.skipped,
            }),
            source.skippedLine > 0 &&
              t("See line {line} of the file.", { line: source.skippedLine }),
          )}
        </Note>
      )}
      <div class="buttons files">
        <button aria-disabled={isBusy} onClick={() => isBusy || chooser.current?.click()}>
          {t("Open a file")}
        </button>
        <input ref={chooser} type="file" hidden onChange={(event) => choose(event.currentTarget)} />
        <button onClick={() => setDialog("paste")}>{t("Paste a game")}</button>
        <button disabled={tree.root.size === 0 && !tree.root.notes} onClick={save}>
          {t("Save as SGF")}
        </button>
      </div>
      {dialog === "paste" && (
        <Dialog title={t("Paste a game")} onClose={close}>
          <Form onSend={(field) => paste(field("text"))}>
            <TextField name="text" label={t("Its moves, its SGF or a solver’s link")} required />
            <p class="buttons">
              <button class="primary">{t("a pasted game|Open it")}</button>
            </p>
          </Form>
        </Dialog>
      )}
      {dialog === "rules" && (
        <RulesChoice
          title={t("Change the rules")}
          label={t("Open it with these rules")}
          rules={assumed}
          onChoose={(ruleset) => openAgain({ ruleset })}
          onClose={close}
        />
      )}
    </>
  );
}
