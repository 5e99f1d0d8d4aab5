// Taking away what the server has about a player: a copy of it, or the account itself.
import { type JsonValue, toJson } from "@bufbuild/protobuf";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import { account } from "../model/identity";
import { forgetName } from "../model/naming";
import { notify } from "../model/notices";
import { Dialog, Note, Trouble } from "../parts/basics";
import { Field, Form } from "../parts/fields";
import { useAttempt } from "../parts/hooks";
import { saveFile } from "../parts/share";
import { type Account, AccountSchema, GameSchema, ProfileSchema } from "../protocol";
import { isolated } from "../words";
import { noPasswordsText } from "../words/account";
import { t } from "../words/language";
import { PasswordField, Username, passwordIn } from "./forms";

async function download(): Promise<void> {
  const details = await link.ask("getAccount", {}, "account");
  const { name } = details;
  const profile = await link.ask("getProfile", { name }, "profile");
  const games: JsonValue[] = [];
  let cursor = "";
  do {
    const list = await link.ask("getHistory", { name, page: { cursor, size: 100 } }, "gameList");
    games.push(...list.games.map((game) => toJson(GameSchema, game)));
    cursor = list.next;
  } while (cursor);
  const all = {
    account: toJson(AccountSchema, details),
    profile: toJson(ProfileSchema, profile),
    games,
  };
  saveFile(`inarow-${name}.json`, "application/json", JSON.stringify(all));
}

function Deletion({ details: { name, hasPassword } }: { details: Account }): JSX.Element {
  const { error, isBusy, run } = useAttempt(() => notify(t("Your account has been deleted.")));
  const remove = async (typedName: string, password: string) => {
    if (!hasPassword && typedName !== name) throw new Error(t("That is not your name."));
    await link.ask("deleteAccount", { password });
    await forgetName();
  };
  if (hasPassword && !account.takesPasswords)
    return (
      <p>
        {t("Deleting it takes your password.")} {noPasswordsText(isSecureContext)}
      </p>
    );
  return (
    <Form onSend={(field, form) => run(() => remove(field("name"), passwordIn(form, "password")))}>
      <p>
        {t(
          "Your name, ratings and devices are removed for good, and anyone can then take the name. Your finished games stay, without your name.",
        )}
      </p>
      <div class="fields">
        {hasPassword ? (
          [<Username />, <PasswordField label={t("Your password")} name="password" />]
        ) : (
          <Field label={t("Type your name to confirm")} name="name" required autocomplete="off" />
        )}
        <button class="danger" aria-busy={isBusy}>
          {t("Delete it for good")}
        </button>
      </div>
      <Trouble error={error} />
    </Form>
  );
}

export function OwnData({ details }: { details: Account }): JSX.Element {
  const { error, isBusy, run } = useAttempt();
  const [isAsking, setAsking] = useState(false);
  return (
    <section class="sheet">
      <h2>{t("Your data")}</h2>
      <Note>{t("One file holds your account, your ratings and all your finished games.")}</Note>
      <Trouble error={error} />
      <div class="buttons">
        <button aria-busy={isBusy} onClick={() => run(download)}>
          {t("Download it")}
        </button>
        <button onClick={() => setAsking(true)}>{t("Delete my account…")}</button>
      </div>
      {isAsking && (
        <Dialog
          title={t("Delete {name}?", { name: isolated(details.name) })}
          onClose={() => setAsking(false)}
        >
          <Deletion details={details} />
        </Dialog>
      )}
    </section>
  );
}
