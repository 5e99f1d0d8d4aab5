// What the account's forms share.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import { account, holdsName, identity } from "../model/identity";
import { Dialog, Trouble } from "../parts/basics";
import { Field } from "../parts/fields";
import { type Attempt, useLoaded } from "../parts/hooks";
import { linkTo } from "../parts/share";
import { forgettingText, leavingText } from "../words/account";
import { t } from "../words/language";

/** Its secret is after the #, which a browser sends to nobody. A player's own link says so. */
export function signInLink(fields: { name: string; code: string; from?: "device" }): string {
  return `${linkTo("account")}#${new URLSearchParams(fields).toString()}`;
}

/** As it was typed, with any spaces at its ends. */
export function passwordIn(form: HTMLFormElement, name: string): string {
  return (new FormData(form).get(name) as string | null) ?? "";
}

export function PasswordField(props: {
  label: string;
  name: string;
  isNew?: boolean;
}): JSX.Element {
  const { isNew, ...rest } = props;
  const autocomplete = isNew ? "new-password" : "current-password";
  return <Field type="password" required autocomplete={autocomplete} {...rest} />;
}

/** Tells a password manager whose password the form is about. */
export function Username(): JSX.Element {
  return <input hidden readOnly name="username" autocomplete="username" value={account.name} />;
}

/** Whether signing in as `name`, or else making a new account, would forget another. */
export function wouldLeave(name: string | undefined): boolean {
  return holdsName() && name?.toLowerCase() !== identity.value.name.toLowerCase();
}

interface LeavingProps {
  action: string;
  attempt?: Attempt;
  onAgree: () => void;
}

/** What the browser is about to forget, and then the button that agrees to it. */
export function Leaving({ action, attempt, onAgree }: LeavingProps): JSX.Element | null {
  const { value, error } = useLoaded(
    async () =>
      account.name
        ? leavingText(await link.ask("getAccount", {}, "account"))
        : forgettingText(identity.value.name),
    [],
  );
  if (!value && !error) return null;
  return (
    <>
      <p>{value ?? forgettingText(identity.value.name)}</p>
      <Trouble error={attempt?.error} />
      <button class="danger" aria-busy={attempt?.isBusy} onClick={onAgree}>
        {action}
      </button>
    </>
  );
}

type Switch = (name: string | undefined, work: () => Promise<void>) => void;

/** How to attempt to become `name`, and the dialog that asks first if another name would go. */
export function useSwitch({ run }: Attempt): [Switch, JSX.Element | undefined] {
  const [asked, setAsked] = useState<{ work: () => Promise<void> }>();
  const close = () => setAsked(undefined);
  const dialog = asked && (
    <Dialog title={t("Leave your present name?")} onClose={close}>
      <Leaving
        action={t("Forget it and go on")}
        onAgree={() => {
          close();
          run(asked.work);
        }}
      />
    </Dialog>
  );
  return [(name, work) => (wouldLeave(name) ? setAsked({ work }) : run(work)), dialog];
}
