import type { JSX } from "preact";

import { account } from "../model/identity";
import { naming } from "../model/naming";
import { isRefusal } from "../net/link";
import { Dialog, Trouble } from "../parts/basics";
import { ErrorCode } from "../protocol";
import { t } from "../words/language";
import { NewName, SignIn } from "./entry";

/** For a name that cannot simply be made up. */
export function NamingDialog(): JSX.Element | null {
  const { need } = naming;
  if (!need) return null;
  const is = (code: ErrorCode) => isRefusal(need.refusal, code);
  const done = () => need.settle(true);
  return (
    <Dialog title={t("You need a name here")} onClose={() => need.settle(false)}>
      <Trouble error={account.refusal} />
      {is(ErrorCode.REGISTRATION_CLOSED) ? (
        <p>
          {t("This server takes no new names. Whoever runs it can give you a name and its token.")}
        </p>
      ) : (
        <>
          <NewName needsKey={is(ErrorCode.WRONG_KEY)} onDone={done} />
          <h3>{t("Or use a name that you have")}</h3>
        </>
      )}
      <SignIn onDone={done} />
    </Dialog>
  );
}
