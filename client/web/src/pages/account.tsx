import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { link, signInAs } from "../model/connection";
import { type Identity, account, forgetIdentity, identity, newIdentity } from "../model/identity";
import { naming, rename } from "../model/naming";
import { notify } from "../model/notices";
import { pathTo } from "../model/place";
import { isRefusal } from "../net/link";
import { Dialog, Note, Title, Trouble } from "../parts/basics";
import { Field, Form } from "../parts/fields";
import { useWindowEvent } from "../parts/hooks";
import { Copyable, Share, linkTo } from "../parts/share";
import { ErrorCode } from "../protocol";
import { isolated } from "../words";

/** The failure of the last attempt, and how to make one. */
function useAttempt(onDone?: () => void): [Error | undefined, (work: Promise<void>) => void] {
  const [error, setError] = useState<Error>();
  const attempt = (work: Promise<void>) =>
    void work.then(() => {
      setError(undefined);
      notify(`you are ${isolated(account.name)}`);
      onDone?.();
    }, setError);
  return [error, attempt];
}

function NewName({ needsKey, onDone }: { needsKey?: boolean; onDone?: () => void }): JSX.Element {
  const [error, attempt] = useAttempt(onDone);
  const [asksKey, setAsksKey] = useState(needsKey ?? false);
  const wrongKey = isRefusal(error, ErrorCode.WRONG_KEY);
  useEffect(() => setAsksKey((before) => before || wrongKey), [wrongKey]);
  return (
    <Form onSend={(field) => attempt(signInAs(newIdentity(field("name")), field("key")))}>
      <div class="fields">
        <Field label="Your name" name="name" required maxLength={24} />
        {asksKey && <Field label="The server’s key" name="key" required />}
        <button class="primary">Take this name</button>
      </div>
      <Trouble error={error} />
    </Form>
  );
}

function SignIn({ onDone }: { onDone?: () => void }): JSX.Element {
  const [error, attempt] = useAttempt(onDone);
  return (
    <Form
      onSend={(field) =>
        attempt(signInAs({ name: field("name"), token: field("token"), isNew: false }))
      }
    >
      <div class="fields">
        <Field label="Name" name="name" required autocomplete="username" />
        <Field
          label="Token"
          name="token"
          type="password"
          required
          autocomplete="current-password"
        />
        <button>Sign in</button>
      </div>
      <Trouble error={error} />
    </Form>
  );
}

/** For a server on which the page cannot simply make a name up. */
export function NamingDialog(): JSX.Element | null {
  const { need } = naming;
  if (!need) return null;
  const is = (code: ErrorCode) => isRefusal(need.refusal, code);
  const done = () => need.settle(true);
  return (
    <Dialog title="You need a name here" onClose={() => need.settle(false)}>
      {is(ErrorCode.WRONG_TOKEN) && (
        <p>
          The token that this browser has for <bdi>{identity.value.name}</bdi> no longer works.
        </p>
      )}
      {is(ErrorCode.REGISTRATION_CLOSED) ? (
        <p>This server takes no new names. Whoever runs it can give you a name and its token.</p>
      ) : (
        <>
          <NewName needsKey={is(ErrorCode.WRONG_KEY)} onDone={done} />
          <h3>Or use a name that you have</h3>
        </>
      )}
      <SignIn onDone={done} />
    </Dialog>
  );
}

/** A link from another device has the token after the #, which a browser sends to nobody. */
function takeIdentityFromLink(): Identity | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [name, token] = [fields.get("name"), fields.get("token")];
  history.replaceState(null, "", location.pathname);
  return name && token ? { name, token, isNew: false } : undefined;
}

function Offered({ offered, onDone }: { offered: Identity; onDone: () => void }): JSX.Element {
  const [error, attempt] = useAttempt(onDone);
  return (
    <Dialog title={`Sign in as ${isolated(offered.name)}?`} onClose={onDone}>
      {identity.value.name && (
        <p>
          This browser then forgets the name <bdi>{identity.value.name}</bdi>.
        </p>
      )}
      <Trouble error={error} />
      <button class="primary" onClick={() => attempt(signInAs(offered))}>
        Sign in
      </button>
    </Dialog>
  );
}

function Devices(): JSX.Element {
  const { name, token } = identity.value;
  const warning = "Without its token, this name and its ratings are lost for good. Sign out?";
  const signOut = () => confirm(warning) && forgetIdentity();
  return (
    <section class="sheet">
      <h2>Other devices</h2>
      <Note>
        There is no password. This browser keeps a token, and whoever has it can play as you.
      </Note>
      <details>
        <summary>Use this name on another device</summary>
        <Share
          label="Your sign-in link"
          link={`${linkTo("account")}#${new URLSearchParams({ name, token }).toString()}`}
        />
      </details>
      <details>
        <summary>Use it in the terminal</summary>
        <p>Run this, and paste the token when it asks:</p>
        <Copyable label="The command" text={`inarow token import '${linkTo()}' --name=${name}`} />
        <Copyable label="Your token" text={token} />
      </details>
      <button onClick={signOut}>Sign out</button>
    </section>
  );
}

export function AccountPage(): JSX.Element {
  const [offered, setOffered] = useState(takeIdentityFromLink);
  const [error, attempt] = useAttempt();
  useWindowEvent("hashchange", () => setOffered(takeIdentityFromLink()));
  // A new name is not shown until it is taken, or its form would go and lose the refusal.
  const stored = identity.value.isNew ? "" : identity.value.name;
  const name = account.name || (link.state === "online" ? "" : stored);
  return (
    <div class="narrow">
      <Title text="Your name" />
      {offered && offered.token !== identity.value.token && (
        <Offered offered={offered} onDone={() => setOffered(undefined)} />
      )}
      <section class="sheet">
        {name ? (
          <Form key="rename" onSend={(field) => attempt(rename(field("name")))}>
            <p>
              You play as{" "}
              <a href={pathTo("players", name)}>
                <bdi>{name}</bdi>
              </a>
              . Your ratings and games go with you to a new name.
            </p>
            <div class="fields">
              <Field label="A new name" name="name" required maxLength={24} />
              <button class="primary">Change it</button>
            </div>
            <Trouble error={error} />
          </Form>
        ) : (
          <>
            <p>You are a guest. Start a game and you are given a name, or choose one now.</p>
            <NewName />
          </>
        )}
      </section>
      {name && <Devices />}
      <section class="sheet">
        <h2>{name ? "Switch to another name" : "Use a name that you have"}</h2>
        <Note>
          From a terminal, <code>inarow token show</code> prints its token.
        </Note>
        <SignIn />
      </section>
    </div>
  );
}
