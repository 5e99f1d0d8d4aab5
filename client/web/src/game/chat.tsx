import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { link } from "../model/connection";
import { complain } from "../model/notices";
import type { Table } from "../model/table";
import { Form } from "../parts/fields";
import { Action } from "../protocol";

export function Chat({ table }: { table: Table }): JSX.Element {
  const { game, talk } = table;
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [talk.length]);
  const say = (text: string, form: HTMLFormElement) => {
    if (text) link.ask("say", { gameId: game.id, text }).then(() => form.reset(), complain);
  };
  return (
    <section class="chat" aria-label="Messages">
      <div ref={log} role="log" tabIndex={talk.length > 0 ? 0 : undefined}>
        {talk.map(({ by, text }, index) => (
          <p key={index} class={by === undefined ? "note" : undefined}>
            {by && (
              <b>
                <bdi>{by}</bdi>
              </b>
            )}{" "}
            <bdi dir={by ? undefined : "ltr"}>{text}</bdi>
          </p>
        ))}
      </div>
      {table.may(Action.CHAT) && (
        <Form onSend={(field, form) => say(field("text"), form)}>
          <input
            name="text"
            aria-label="A message to your opponent"
            placeholder="Say something"
            dir="auto"
            maxLength={300}
            autocomplete="off"
          />
          <button>Send</button>
        </Form>
      )}
    </section>
  );
}
