// Blocking and reporting a player.
import type { JSX } from "preact";

import { changed } from "../model/changes";
import { link } from "../model/connection";
import { account } from "../model/identity";
import { notify } from "../model/notices";
import { Dialog, Note, Trouble } from "../parts/basics";
import { Form, TextField } from "../parts/fields";
import { useSending } from "../parts/hooks";
import type { Player } from "../protocol";
import { isolated } from "../words";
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
  return (
    <button class={gameId ? "slim" : undefined} onClick={() => show({ name, gameId })}>
      {isBlocked(name) ? "Unblock" : "Block"} or report{named && ` ${isolated(name)}`}
    </button>
  );
}

function Defence({ name, gameId }: Subject): JSX.Element {
  const [blocking, reporting] = [useSending(), useSending()];
  const blocked = isBlocked(name);
  const toggle = () =>
    blocking.send(async () => {
      await setBlocked(name, !blocked);
      notify(`You have ${blocked ? "unblocked" : "blocked"} ${isolated(name)}`);
    });
  const report = (text: string) =>
    reporting.send(async () => {
      await link.ask("fileReport", { name, text, gameId });
      notify("Your report has gone to the moderators");
      show(undefined);
    });
  return (
    <Dialog title={`Block or report ${isolated(name)}`} onClose={() => show(undefined)}>
      <Note>
        While you block a player, neither of you can challenge the other, chat or ask for a rematch,
        and the lobby does not pair you. A game in play goes on. They are not told.
      </Note>
      <Trouble error={blocking.error} />
      <button disabled={blocking.isHeld} onClick={toggle}>
        {blocked ? "Unblock them" : "Block them"}
      </button>
      <h3>Report them to the moderators</h3>
      <Form onSend={(field) => report(field("text"))}>
        <TextField label="What happened?" name="text" maxLength={1000} required />
        <Note>
          {gameId
            ? "This game is attached, with what you two have said in it in the last hour."
            : "What you two have said to each other in the last hour is attached."}{" "}
          Only the moderators and the operator see the report.
        </Note>
        <Trouble error={reporting.error} />
        <button class="primary" disabled={reporting.isHeld}>
          Send the report
        </button>
      </Form>
    </Dialog>
  );
}

export function DefenceDialog(): JSX.Element | null {
  return subject ? <Defence key={subject.name} {...subject} /> : null;
}
