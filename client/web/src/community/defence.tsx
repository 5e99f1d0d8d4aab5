// Blocking and reporting a player.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { changed } from "../model/changes";
import { link } from "../model/connection";
import { account } from "../model/identity";
import { notify } from "../model/notices";
import { Dialog, Note, Trouble } from "../parts/basics";
import { Form, TextField } from "../parts/fields";
import { useAttempt, useWindowEvent } from "../parts/hooks";
import type { Player } from "../protocol";
import { isolated } from "../words";
import { t } from "../words/language";
import { isBlocked, setBlocked } from "./standing";

interface Subject {
  name: string;
  gameId?: string;
}

/** It is kept here so that the dialog outlives the challenge or the game from which it was opened. */
let subject: Subject | undefined;

function show(next: Subject | undefined): void {
  subject = next;
  changed();
}

interface ButtonProps {
  player: Player | undefined;
  gameId?: string;
  /** Where it would not be clear whom it is about. */
  named?: boolean;
}

/** Nothing for a guest, for oneself or for the computer. */
export function DefenceButton({ player, gameId, named }: ButtonProps): JSX.Element | null {
  if (!player || player.house || !account.name || player.name === account.name) return null;
  const { name } = player;
  const whom = { name: isolated(name) };
  const [plain, full] = isBlocked(name)
    ? [t("Unblock or report"), t("Unblock or report {name}", whom)]
    : [t("Block or report"), t("Block or report {name}", whom)];
  return (
    <button class={gameId ? "slim" : undefined} onClick={() => show({ name, gameId })}>
      {named ? full : plain}
    </button>
  );
}

function Defence({ name, gameId }: Subject): JSX.Element {
  const [blocking, reporting] = [useAttempt(), useAttempt()];
  const [isReported, setReported] = useState(false);
  const blocked = isBlocked(name);
  const whom = { name: isolated(name) };
  const close = () => show(undefined);
  useWindowEvent("popstate", close);
  const toggle = () =>
    blocking.run(async () => {
      await setBlocked(name, !blocked);
      notify(blocked ? t("You have unblocked {name}.", whom) : t("You have blocked {name}.", whom));
    });
  const report = (text: string) =>
    reporting.run(async () => {
      await link.ask("fileReport", { name, text, gameId });
      setReported(true);
    });
  return (
    <Dialog title={t("Block or report {name}", whom)} onClose={close}>
      <Note>
        {t(
          "While you block a player, neither of you can challenge the other, chat or ask for a rematch, and the lobby does not pair you. A game in play goes on. They are not told.",
        )}
      </Note>
      <Trouble error={blocking.error} />
      <button disabled={blocking.isBusy} onClick={toggle}>
        {blocked ? t("Unblock them") : t("Block them")}
      </button>
      <h3>{t("Report them to the moderators")}</h3>
      <div role="status">{isReported && <p>{t("Your report has gone to the moderators.")}</p>}</div>
      {!isReported && (
        <Form onSend={(field) => report(field("text"))}>
          <TextField label={t("What happened?")} name="text" maxLength={1000} required />
          <Note>
            {gameId
              ? t("This game is attached, with what you two have said in it in the last hour.")
              : t("What you two have said to each other in the last hour is attached.")}{" "}
            {t("Only the moderators and the operator see the report.")}
          </Note>
          <Trouble error={reporting.error} />
          <button class="primary" disabled={reporting.isBusy}>
            {t("Send the report")}
          </button>
        </Form>
      )}
    </Dialog>
  );
}

export function DefenceDialog(): JSX.Element | null {
  return subject ? <Defence key={subject.name} {...subject} /> : null;
}
