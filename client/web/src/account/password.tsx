import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Item } from "../header/items";
import { link } from "../model/connection";
import { latestGames } from "../model/history";
import { account } from "../model/identity";
import { notify } from "../model/notices";
import { pathTo, place } from "../model/place";
import { Stored } from "../model/stored";
import { ownGames } from "../model/tables";
import { Note, Trouble } from "../parts/basics";
import { Check, Form } from "../parts/fields";
import { useAttempt, useLoaded } from "../parts/hooks";
import { hasOtherDevice, noPasswordsText } from "../words/account";
import { t } from "../words/language";
import type { SectionProps } from "./devices";
import { PasswordField, Username, passwordIn } from "./forms";

function PasswordForm({ details, onDone }: Pick<SectionProps, "details"> & { onDone: () => void }) {
  const { error, isBusy, run } = useAttempt(onDone);
  const [signOutOthers, setSignOutOthers] = useState(false);
  const send = (form: HTMLFormElement) => {
    const [oldPassword, password] = [passwordIn(form, "old"), passwordIn(form, "new")];
    run(() => link.ask("setPassword", { oldPassword, password, signOutOthers }));
  };
  return (
    <Form onSend={(_, form) => send(form)}>
      <Username />
      <div class="fields">
        {details.hasPassword && <PasswordField label={t("Old password")} name="old" />}
        <PasswordField label={t("New password")} name="new" isNew />
      </div>
      {details.devices.length > 1 && (
        <Check
          label={t("Sign my other devices out")}
          value={signOutOthers}
          onSet={setSignOutOthers}
        />
      )}
      <Trouble error={error} />
      <p>
        <button class="primary" aria-busy={isBusy}>
          {details.hasPassword ? t("Change the password") : t("Set the password")}
        </button>
      </p>
    </Form>
  );
}

export function Password({ details, refresh }: SectionProps): JSX.Element {
  // A password manager offers to save a password when its form goes away.
  const [changes, setChanges] = useState(0);
  const done = () => {
    notify(t("Your password is saved."));
    setChanges(changes + 1);
    refresh();
  };
  return (
    <section class="sheet">
      <h2>{t("Password")}</h2>
      {account.takesPasswords ? (
        <>
          <Note>
            {details.hasPassword
              ? t("Your password signs you in on any device.")
              : t("You have none. With one, you keep your name even if you lose all your devices.")}
          </Note>
          <PasswordForm key={changes} details={details} onDone={done} />
        </>
      ) : (
        <Note>
          {noPasswordsText(isSecureContext)} {t("Add a second device to keep your name safe.")}
        </Note>
      )}
    </section>
  );
}

/** The name that this tab has signed in to by a moderator's or the operator's link. */
export const recovered = new Stored("recovered", { name: "" }, "sessionStorage");

/** The server does not say whether there was a password, so the words fit either way. */
export function RecoveryAdvice({ details }: Pick<SectionProps, "details">): JSX.Element | null {
  if (recovered.value.name !== details.name || details.hasPassword) return null;
  return (
    <p class="site-notice" role="status">
      {t("You have signed in by a link, which has removed any password that you had.")}{" "}
      {account.takesPasswords && t("Set a new one below.")}{" "}
      {hasOtherDevice(details) && t("If you have lost a device, sign it out below.")}
    </p>
  );
}

/** The last name that has answered the suggestion of a password, or has been found to have one. */
const suggested = new Stored("password-suggested", { name: "" });
const gamesWorthKeeping = 3;

async function needsSuggestion(hasSlowGame: boolean): Promise<boolean> {
  const { name, takesPasswords } = account;
  if (!name || !takesPasswords || suggested.value.name === name) return false;
  if (!hasSlowGame && (await latestGames(10)).length < gamesWorthKeeping) return false;
  const { hasPassword } = await link.ask("getAccount", {}, "account");
  if (hasPassword) suggested.set({ name });
  return !hasPassword;
}

/** For the front page's inbox, until a player who has something to lose has answered it. */
export function usePasswordSuggestion(): Item[] {
  const { name } = account;
  const isAtFront = !place().section;
  const hasSlowGame = ownGames().some(({ isSlow }) => isSlow);
  const { value: dueTo } = useLoaded(
    async () => isAtFront && (await needsSuggestion(hasSlowGame)) && name,
    [isAtFront, hasSlowGame, name],
  );
  if (!isAtFront || dueTo !== name || suggested.value.name === name) return [];
  const press = () => suggested.set({ name });
  return [
    {
      key: "password",
      text: t("Set a password"),
      detail: t("A password keeps your name and games safe if you lose this device."),
      step: { label: t("Your account"), to: pathTo("account"), press },
      answers: <button onClick={press}>{t("No, thanks")}</button>,
    },
  ];
}
