import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { complain } from "../model/notices";
import type { Table } from "../model/table";
import { type Line, say, talkOf } from "../model/talk";
import { Form } from "../parts/fields";
import { Action } from "../protocol";
import { t } from "../words/language";

export function Remark({ line: { by, text, state } }: { line: Line }): JSX.Element {
  return (
    <span class={by === undefined ? "note" : state}>
      {by && (
        <b>
          <bdi>{by}</bdi>
        </b>
      )}{" "}
      {state === "unsent" && <small>{t("not sent yet")}</small>}
      {state === "unheard" && <small>{t("not seen yet")}</small>}{" "}
      <bdi dir={by ? undefined : "ltr"}>{text}</bdi>
    </span>
  );
}

export function Chat({ table }: { table: Table }): JSX.Element {
  const talk = talkOf(table.game);
  const log = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const showLatest = () => log.current?.scrollTo(0, log.current.scrollHeight);
  useLayoutEffect(showLatest, [talk[talk.length - 1]?.id]);
  // Its size changes when its tab is opened, and with the keyboard.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(showLatest);
    if (log.current) observer.observe(log.current);
    return () => observer.disconnect();
  }, []);
  const send = (text: string, form: HTMLFormElement) => {
    if (!text) return;
    form.reset();
    say(table.game, text).catch((refusal) => {
      if (field.current) field.current.value ||= text;
      complain(refusal);
    });
  };
  return (
    <section class="chat" aria-label={t("Messages")}>
      <div ref={log} role="log" tabIndex={talk.length > 0 ? 0 : undefined}>
        {talk.map((line) => (
          <p key={line.id}>
            <Remark line={line} />
          </p>
        ))}
      </div>
      {table.may(Action.CHAT) && (
        <Form onSend={(read, form) => send(read("text"), form)}>
          <input
            ref={field}
            name="text"
            aria-label={t("A message to your opponent")}
            placeholder={t("Say something")}
            dir="auto"
            maxLength={300}
            autocomplete="off"
            enterKeyHint="send"
          />
          {/* It leaves the focus in the field, so that the keyboard stays. */}
          <button onMouseDown={(event) => event.preventDefault()}>{t("Send")}</button>
        </Form>
      )}
    </section>
  );
}
