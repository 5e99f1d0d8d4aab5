// Opening a file or a pasted game, and saving the board.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { isRefusal } from "../net/link";
import { Delayed } from "../parts/bars";
import { Dialog, Note, Trouble } from "../parts/basics";
import { Form, TextField } from "../parts/fields";
import { useAttempt, useWindowEvent } from "../parts/hooks";
import { isTyping } from "../parts/steps";
import { ErrorCode, type Ruleset } from "../protocol";
import { isolated, paragraph, rulesTitle } from "../words";
import { t } from "../words/language";
import { RulesChoice } from "./dialogs";
import { Cancelled, type GivenFile, cancel, inTurn, openFile, progress } from "./transfer";
import type { Work } from "./work";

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
  /** One that the house could not read, perhaps only for its rules. */
  const [refused, setRefused] = useState<GivenFile>();
  const { run, isBusy, error } = useAttempt();
  const open = (name: string, bytes: () => Promise<Uint8Array>, ruleset = tree.rules) =>
    run(async () => {
      setDialog(undefined);
      setRefused(undefined);
      let file: GivenFile | undefined;
      try {
        file = { name, content: await inTurn(bytes), ruleset };
        if (file.content.length === 0) throw new Error(t("It is empty."));
        onOpen(await openFile(file));
      } catch (cause) {
        if (cause instanceof Cancelled) return;
        if (isRefusal(cause, ErrorCode.BAD_REQUEST)) setRefused(file);
        const failure = name
          ? t("The file “{name}” cannot be opened.", { name: isolated(name) })
          : t("The text cannot be opened.");
        throw new Error(paragraph(failure, file && (cause as Error).message), { cause });
      }
    });
  const choose = (field: HTMLInputElement) => {
    const file = field.files?.[0];
    if (file) open(file.name, async () => new Uint8Array(await file.arrayBuffer()));
    // So that the same file can be chosen again.
    field.value = "";
  };
  const paste = (text: string) => open("", () => Promise.resolve(new TextEncoder().encode(text)));
  useWindowEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isTyping(event)) paste(text);
  });
  const save = () => {
    setRefused(undefined);
    run(onSave);
  };
  const doubtful = refused ?? (rulesAssumed ? source : undefined);
  const openAgain = (rules: Ruleset) =>
    doubtful && open(doubtful.name, () => Promise.resolve(doubtful.content), rules);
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
      {doubtful && (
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
          onChoose={openAgain}
          onClose={close}
        />
      )}
    </>
  );
}
