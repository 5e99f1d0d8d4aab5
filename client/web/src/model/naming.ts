// Getting a name, changing it and giving it up.
import { isRefusal } from "../net/link";
import { randomToken } from "../net/random";
import { ErrorCode } from "../protocol";
import { deviceLabel } from "../words/account";
import { changed } from "./changes";
import { greetAgain, link } from "./connection";
import {
  type Claim,
  account,
  dropClaim,
  forgetIdentity,
  identity,
  newClaim,
  savedClaim,
  tryClaim,
} from "./identity";

/** Set while something waits for a name that only the person can get. */
export const naming = {
  need: undefined as { refusal: unknown; settle: (named: boolean) => void } | undefined,
};

/** If the server refuses, the page is who it was before. */
export async function signInAs(claim: Claim, key = ""): Promise<void> {
  let refusal: Error | undefined;
  link.hangUp();
  tryClaim(claim, key, (cause) => (refusal = cause));
  await greetAgain();
  if (refusal) throw refusal;
}

/** Takes this browser off its name's list of devices, before it forgets the token. */
export async function unlistDevice(): Promise<void> {
  // A token that was typed in, or came from an older link, may be another device's too.
  if (!account.name || !identity.value.isOwn) return;
  try {
    const { devices } = await link.ask("getAccount", {}, "account");
    await link.ask("signOut", { deviceId: devices.find(({ current }) => current)?.id });
  } catch (refusal) {
    // The server keeps the last device of a name that has no password.
    if (!isRefusal(refusal, ErrorCode.NOT_ALLOWED, ErrorCode.NAME_NEEDED)) throw refusal;
  }
}

/** Makes this browser a new device of a name that exists, in place of the one that it was. */
export async function signInWith(
  name: string,
  proof: { case: "password" | "code"; value: string },
): Promise<void> {
  const claim = { name, token: randomToken(), isOwn: true };
  const device = deviceLabel(navigator.userAgent);
  savedClaim.set(claim);
  if (link.state === "stopped") link.dial();
  try {
    await link.ask("signIn", { name, proof, device, token: claim.token });
  } catch (refusal) {
    dropClaim();
    throw refusal;
  }
  // A link works only once, so nothing may stop the sign-in now.
  await unlistDevice().catch(() => undefined);
  await signInAs(claim);
}

/** Makes the browser a guest, and tells the server nothing. */
export async function forgetName(): Promise<void> {
  await forgetIdentity();
  await greetAgain();
}

async function askForName(refusal: unknown): Promise<void> {
  const named = await new Promise<boolean>((settle) => {
    naming.need = { refusal, settle };
    changed();
  });
  naming.need = undefined;
  changed();
  if (!named) throw new Error("");
}

async function obtainName(): Promise<void> {
  // Only the server can say whether the cookie holds a name, or a refusal still stands.
  if (link.state !== "online" || identity.value.name || account.refusal) await greetAgain();
  if (account.name) return;
  if (account.refusal) return askForName(account.refusal);
  try {
    // Another tab may be getting one at this moment.
    await signInAs(savedClaim.value.isGiven ? savedClaim.value : newClaim());
  } catch (refusal) {
    if (!isRefusal(refusal, ErrorCode.WRONG_KEY, ErrorCode.REGISTRATION_CLOSED)) throw refusal;
    await askForName(refusal);
  }
}

let attempt: Promise<void> | undefined;

/** Settles once the page has a name, which is made up if need be. */
export async function needName(): Promise<void> {
  if (!account.name) await (attempt ??= obtainName().finally(() => (attempt = undefined)));
}

export async function rename(name: string): Promise<void> {
  await link.ask("rename", { name });
  account.name = name;
  identity.update({ name });
}
