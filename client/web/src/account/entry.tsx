// The ways to get a name: a new one, a password, a token or a link.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { account, identity, newClaim } from "../model/identity";
import { signInAs, signInWith } from "../model/naming";
import { notify } from "../model/notices";
import { isRefusal } from "../net/link";
import { Dialog, Note, Trouble } from "../parts/basics";
import { Field, Form } from "../parts/fields";
import { type Attempt, useAttempt, useWindowEvent } from "../parts/hooks";
import { ErrorCode } from "../protocol";
import { isolated } from "../words";
import { noPasswordsText } from "../words/account";
import { rich, t } from "../words/language";
import { Leaving, PasswordField, passwordIn, useSwitch, wouldLeave } from "./forms";
import { recovered } from "./password";

type Props = { onDone?: () => void };

const linkAdvice = t(
  "A device that is signed in can make a link for this one, and so can a moderator.",
);

export function useNameAttempt(onDone?: () => void): Attempt {
  return useAttempt(() => {
    notify(t("You are {name}.", { name: isolated(account.name) }));
    onDone?.();
  });
}

export function NewName({ needsKey, onDone }: Props & { needsKey?: boolean }): JSX.Element {
  const attempt = useNameAttempt(onDone);
  const [become, question] = useSwitch(attempt);
  const [asksKey, setAsksKey] = useState(needsKey ?? false);
  const wrongKey = isRefusal(attempt.error, ErrorCode.WRONG_KEY);
  useEffect(() => setAsksKey((before) => before || wrongKey), [wrongKey]);
  // A new account is another one, even under the name that the browser had.
  const take = (name: string, key: string) =>
    become(undefined, () => signInAs(newClaim(name), key));
  return (
    <>
      <Form onSend={(field) => take(field("name"), field("key"))}>
        <div class="fields">
          <Field label={t("Your name")} name="name" required maxLength={24} autocomplete="off" />
          {asksKey && <Field label={t("The server’s key")} name="key" required />}
          <button class="primary">{t("Take this name")}</button>
        </div>
        <Trouble error={attempt.error} />
      </Form>
      {question}
    </>
  );
}

function SignInForm({ byToken, onDone }: Props & { byToken: boolean }): JSX.Element {
  const attempt = useNameAttempt(onDone);
  const [become, question] = useSwitch(attempt);
  const [lockedOut] = useState(account.refusal ? identity.value.name : "");
  const send = (name: string, secret: string) =>
    become(name, () =>
      byToken
        ? signInAs({ name, token: secret.trim() })
        : signInWith(name, { case: "password", value: secret }),
    );
  return (
    <>
      <Form onSend={(field, form) => send(field("username"), passwordIn(form, "password"))}>
        <div class="fields">
          <Field
            label={t("Name")}
            name="username"
            required
            autocomplete="username"
            defaultValue={lockedOut}
          />
          <PasswordField label={byToken ? t("Token") : t("Password")} name="password" />
          <button aria-busy={attempt.isBusy}>{t("Sign in")}</button>
        </div>
        <Trouble error={attempt.error} />
      </Form>
      {question}
    </>
  );
}

export function SignIn({ onDone }: Props): JSX.Element {
  const [prefersToken, setPrefersToken] = useState(false);
  const byToken = prefersToken || !account.takesPasswords;
  return (
    <>
      <SignInForm key={byToken} byToken={byToken} onDone={onDone} />
      {account.takesPasswords ? (
        <button class="slim" onClick={() => setPrefersToken(!byToken)}>
          {byToken ? t("Use a password") : t("Use a token")}
        </button>
      ) : (
        <Note>{noPasswordsText(isSecureContext)}</Note>
      )}
      <Note>
        {linkAdvice}{" "}
        {byToken &&
          rich("In a terminal, {command} prints its token.", {
            command: <code>inarow token show</code>,
          })}
      </Note>
    </>
  );
}

interface Offer {
  name: string;
  use: () => Promise<void>;
}

/** See `signInLink`. Older links have a token. */
function takeOfferFromLink(): Offer | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [name, code, token] = ["name", "code", "token"].map((key) => fields.get(key));
  history.replaceState(null, "", location.pathname);
  if (!name) return undefined;
  if (!code) return token ? { name, use: () => signInAs({ name, token }) } : undefined;
  const use = async () => {
    await signInWith(name, { case: "code", value: code });
    if (!fields.has("from")) recovered.set({ name: account.name });
  };
  return { name, use };
}

function Offered({ offer, onDone }: { offer: Offer; onDone: () => void }): JSX.Element {
  const attempt = useNameAttempt(onDone);
  const [leaves] = useState(wouldLeave(offer.name));
  const [isSignedIn] = useState(Boolean(account.name) && !leaves);
  const use = () => attempt.run(offer.use);
  return (
    <Dialog title={t("Sign in as {name}?", { name: isolated(offer.name) })} onClose={onDone}>
      {isRefusal(attempt.error, ErrorCode.WRONG_LINK) ? (
        <>
          <Trouble error={attempt.error} />
          <p>{linkAdvice}</p>
          <button onClick={onDone}>{t("Use another way")}</button>
        </>
      ) : leaves ? (
        <Leaving action={t("Sign in")} attempt={attempt} onAgree={use} />
      ) : (
        <>
          <p>
            {isSignedIn
              ? t(
                  "This browser has that name already. If the link is meant for another device, open it there.",
                )
              : t("Go on only if this name is yours. This browser will stay signed in.")}
          </p>
          <Trouble error={attempt.error} />
          <button class="primary" aria-busy={attempt.isBusy} onClick={use}>
            {t("Sign in")}
          </button>
        </>
      )}
    </Dialog>
  );
}

/** Asks before it uses the sign-in link that has opened the page. */
export function LinkOffer(): JSX.Element | null {
  const [offer, setOffer] = useState(takeOfferFromLink);
  useWindowEvent("hashchange", () => setOffer(takeOfferFromLink()));
  if (!offer || !account.isKnown) return null;
  return <Offered key={offer} offer={offer} onDone={() => setOffer(undefined)} />;
}
