import { isRefusal } from "../net/link";
import { ErrorCode } from "../protocol";
import { changed } from "./changes";
import { link, signInAs } from "./connection";
import { account, identity, newIdentity } from "./identity";

/** Set while something waits for a name that only the person can get. */
export const naming = {
  need: undefined as { refusal: unknown; settle: (named: boolean) => void } | undefined,
};

let attempt: Promise<void> | undefined;

async function obtainName(): Promise<void> {
  try {
    await signInAs(identity.value.token ? identity.value : newIdentity());
  } catch (refusal) {
    const mendable = [ErrorCode.WRONG_KEY, ErrorCode.REGISTRATION_CLOSED, ErrorCode.WRONG_TOKEN];
    if (!isRefusal(refusal, ...mendable)) throw refusal;
    const named = await new Promise<boolean>((settle) => {
      naming.need = { refusal, settle };
      changed();
    });
    naming.need = undefined;
    changed();
    if (!named) throw new Error("");
  }
}

/** Settles once the page has a name, which is made up if need be. */
export async function needName(): Promise<void> {
  if (!account.name) await (attempt ??= obtainName().finally(() => (attempt = undefined)));
}

export async function rename(name: string): Promise<void> {
  await link.ask("rename", { name });
  account.name = name;
  identity.update({ name, isGiven: false });
}
