import type { JSX } from "preact";
import { useReducer } from "preact/hooks";

import { OwnData } from "../account/data";
import { Devices, SignOutHere } from "../account/devices";
import { LinkOffer, NewName, SignIn, useNameAttempt } from "../account/entry";
import { Password, RecoveryAdvice } from "../account/password";
import { Privacy } from "../community/privacy";
import { link } from "../model/connection";
import { account } from "../model/identity";
import { rename } from "../model/naming";
import { pathTo } from "../model/place";
import { Note, Title, Trouble } from "../parts/basics";
import { Field, Form } from "../parts/fields";
import { useLoaded } from "../parts/hooks";
import { rich, t } from "../words/language";
import "../style/account.css";

function Rename(): JSX.Element {
  const { error, run } = useNameAttempt();
  return (
    <section class="sheet">
      <Form onSend={(field) => run(() => rename(field("name")))}>
        <p>
          {rich("You play as {name}. Your ratings and games go with you to a new name.", {
            name: (
              <a href={pathTo("players", account.name)}>
                <bdi>{account.name}</bdi>
              </a>
            ),
          })}
        </p>
        <div class="fields">
          <Field label={t("A new name")} name="name" required maxLength={24} autocomplete="off" />
          <button class="primary">{t("Change it")}</button>
        </div>
        <Trouble error={error} />
      </Form>
    </section>
  );
}

function Member(): JSX.Element {
  const [changes, count] = useReducer((before: number) => before + 1, 0);
  const refresh = () => count(undefined);
  const { value: details, error } = useLoaded(
    () => link.ask("getAccount", {}, "account"),
    [account.name, changes],
  );
  return (
    <>
      {details && <RecoveryAdvice details={details} />}
      <Rename />
      <Trouble error={error} />
      {details && (
        <>
          <Password details={details} refresh={refresh} />
          <Devices details={details} refresh={refresh} />
          <Privacy />
          <OwnData details={details} />
        </>
      )}
    </>
  );
}

function Guest(): JSX.Element {
  return (
    <section class="sheet">
      {account.refusal ? (
        <>
          <Trouble error={account.refusal} />
          <p>{t("You are a guest. Sign in again below, or choose a new name.")}</p>
          <SignOutHere label={t("Stay a guest")} />
        </>
      ) : (
        <p>{t("You are a guest. Start a game and you are given a name, or choose one now.")}</p>
      )}
      <NewName />
    </section>
  );
}

export function AccountPage(): JSX.Element {
  const { name, isKnown, greetedWith } = account;
  return (
    <div class="narrow account">
      <Title text={t("Your name")} />
      <LinkOffer />
      {isKnown ? (
        // Nothing that was typed or fetched for one sign-in stays for the next.
        <div key={greetedWith}>
          {name ? <Member /> : <Guest />}
          <section class="sheet">
            <h2>{name ? t("Switch to another name") : t("Use a name that you have")}</h2>
            <SignIn />
          </section>
        </div>
      ) : (
        <Note>{t("Waiting for the server…")}</Note>
      )}
    </div>
  );
}
