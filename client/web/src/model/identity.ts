// Who the page signs in as. It is a guest until something needs a name.
import { cookie } from "../net/cookie";
import { type Greeting, type Refusal, isRefusal } from "../net/link";
import { randomToken } from "../net/random";
import { ErrorCode, type Welcome } from "../protocol";
import { deviceLabel, lockedOutText } from "../words/account";
import { t } from "../words/language";
import { Stored } from "./stored";

/** A name and token that are tried, and replace the browser's own only if the server takes them. */
export interface Claim {
  name: string;
  token: string;
  /** The server is to create the name. */
  isNew?: boolean;
  /** The name was made up, so another will do as well. */
  isGiven?: boolean;
  /** The token was made for this browser, so no other device has it. */
  isOwn?: boolean;
}

const nobody = {
  name: "",
  /** Empty once the cookie has been seen to work. */
  token: "",
  /** The server has been asked for a cookie with this token, which the browser may have refused. */
  inCookie: false,
  isOwn: false,
  /** Changes with each sign-in and sign-out, for the other tabs to follow. */
  stamp: "",
};
const noClaim: Claim = { name: "", token: "" };

/** What scripts know of the sign-in. The cookie may hold one of which this says nothing. */
export const identity = new Stored("identity", nobody);
/** It is kept before it is sent, because a claim must not outlive its token. */
export const savedClaim = new Stored("claim", noClaim);

export const account = {
  /** As the server has it. Empty for a guest. */
  name: "",
  /** Until the first welcome, the page cannot tell whether it is a guest. */
  isKnown: false,
  /** The stamp of the present connection's last greeting. */
  greetedWith: "",
  watchOnly: false,
  takesPasswords: false,
  /** Why the page is a guest although the browser has signed in. */
  refusal: undefined as Error | undefined,
};

/** The claim that is being tried. One that an earlier page left unanswered may have been taken. */
let trial: { claim: Claim; key?: string; onRefused?: (refusal: Refusal) => void } | undefined =
  savedClaim.value.token ? { claim: { ...savedClaim.value, isNew: false } } : undefined;
/** What the last greeting rested on. */
let proof: "claim" | "cookie" | "token" | "none" = "none";
/** The token that the cookie has failed to stand in for. */
let failedInCookie = "";
let asGuest = false;

const adjectives =
  "amber bold brave brisk calm clever eager fair keen kind lucky merry nimble quiet swift witty";
const animals =
  "badger crane finch fox hare heron koala lark lynx marten otter owl panda robin seal wren";

function pick(words: string): string {
  const all = words.split(" ");
  return all[Math.floor(Math.random() * all.length)] ?? "";
}

export function newClaim(name = ""): Claim {
  const given = [pick(adjectives), pick(animals), 10 + Math.floor(Math.random() * 90)].join("-");
  return { name: name || given, token: randomToken(), isNew: true, isGiven: !name, isOwn: true };
}

export function isMadeUp(name: string): boolean {
  return new RegExp(`^(${adjectives})-(${animals})-\\d\\d$`.replaceAll(" ", "|")).test(name);
}

/** For the next greeting. */
export function tryClaim(claim: Claim, key: string, onRefused: (refusal: Refusal) => void): void {
  savedClaim.set(claim);
  trial = { claim, key, onRefused };
}

export function dropClaim(): void {
  trial = undefined;
  savedClaim.set(noClaim);
}

/** Whether taking another name would make the browser forget a sign-in, even a refused one. */
export function holdsName(): boolean {
  return Boolean(account.name || account.refusal);
}

export async function forgetIdentity(): Promise<void> {
  // Without a cookie there is nothing for the server to remove.
  const needsServer = !identity.value.token || identity.value.inCookie;
  if (!(await cookie.forget()) && needsServer)
    throw new Error(t("The server cannot be reached to remove this browser’s sign-in. Try again."));
  identity.set({ ...nobody, stamp: randomToken() });
}

export function greeting(): Greeting {
  const { name, token, inCookie, stamp } = identity.value;
  const device = deviceLabel(navigator.userAgent);
  account.greetedWith = stamp;
  if (trial) {
    proof = "claim";
    const { name, token, isNew } = trial.claim;
    return { name, token, device, newToken: isNew, existing: !isNew, registrationKey: trial.key };
  }
  proof = asGuest ? "none" : !token || (inCookie && token !== failedInCookie) ? "cookie" : "token";
  if (proof === "none") return {};
  return proof === "cookie"
    ? { fromCookie: true, device }
    : { name, token, device, existing: true };
}

/** Returns whether to greet again. Whatever the refusal, the browser keeps what it had. */
export function onGreetingRefused(refusal: Refusal): boolean {
  if (proof === "none") return (asGuest = false);
  if (proof === "claim" && trial) {
    if (isRefusal(refusal, ErrorCode.NAME_TAKEN) && trial.claim.isGiven) {
      savedClaim.set((trial.claim = { ...newClaim(), token: trial.claim.token }));
    } else {
      trial.onRefused?.(refusal);
      dropClaim();
    }
  } else if (proof === "cookie" && identity.value.token) {
    failedInCookie = identity.value.token;
  } else {
    const name = identity.value.name || refusal.details.name;
    if (!account.isKnown) identity.update({ name });
    const text = lockedOutText(name, refusal.details.code);
    account.refusal = text ? new Error(text) : refusal;
    asGuest = true;
  }
  return true;
}

/** Not if the cookie has failed while there is still a token to try, or another tab has moved on. */
export function isWelcomeWanted({ name }: Welcome): boolean {
  const held = identity.value;
  if (proof === "claim") return true;
  if (held.stamp !== account.greetedWith) return (asGuest = false);
  if (proof !== "cookie" || !held.token || name === held.name) return true;
  failedInCookie = held.token;
  return false;
}

async function putInCookie(): Promise<void> {
  const { name, token } = identity.value;
  const inCookie = await cookie.set(name, token);
  if (inCookie && identity.value.token === token) identity.update({ inCookie });
}

export function onWelcome({ name, watchOnly, takesPasswords }: Welcome): void {
  const held = identity.value;
  const isFirst = !account.isKnown;
  takesPasswords &&= isSecureContext;
  Object.assign(account, { name, watchOnly, takesPasswords, isKnown: true });
  asGuest = false;
  if (proof === "none") return;
  account.refusal = !name && held.name ? new Error(lockedOutText(held.name)) : undefined;
  if (!name) return;
  if (proof === "cookie") {
    const isOwn = held.isOwn || !held.name;
    if (held.token || held.name !== name) identity.update({ name, token: "", isOwn });
    if (isFirst) void cookie.renew();
    return;
  }
  if (trial) {
    const { token, isOwn = false } = trial.claim;
    account.greetedWith = randomToken();
    identity.set({ name, token, isOwn, inCookie: false, stamp: account.greetedWith });
    dropClaim();
  } else if (held.name !== name) {
    identity.update({ name });
  }
  void putInCookie();
}
