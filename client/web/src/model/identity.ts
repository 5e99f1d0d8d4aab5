// Who the page signs in as. It is a guest until something needs a name.
import { type Greeting, type Refusal, isRefusal } from "../net/link";
import { randomToken } from "../net/random";
import { ErrorCode, type Welcome } from "../protocol";
import { Stored } from "./stored";

export interface Identity {
  name: string;
  token: string;
  /** No server has taken it yet. */
  isNew?: boolean;
  /** The name was made up, so another will do as well. */
  isGiven?: boolean;
}

const nobody: Identity = { name: "", token: "" };

export const identity = new Stored("identity", nobody);

export const account = {
  /** As the server has it. Empty for a guest. */
  name: "",
  /** The token of the present connection's last greeting. */
  greetedWith: "",
  watchOnly: false,
  /** Why the page is a guest although it has tried a name. */
  refusal: undefined as Refusal | undefined,
};

/** One that is tried in place of what is stored, and replaces that only if it is taken. */
let candidate: Identity | undefined;
let registrationKey = "";
let asGuest = false;

const adjectives =
  "amber bold brave brisk calm clever eager fair keen kind lucky merry nimble quiet swift witty";
const animals =
  "badger crane finch fox hare heron koala lark lynx marten otter owl panda robin seal wren";

function pick(words: string): string {
  const all = words.split(" ");
  return all[Math.floor(Math.random() * all.length)] ?? "";
}

export function newIdentity(name = ""): Identity {
  const given = [pick(adjectives), pick(animals), 10 + Math.floor(Math.random() * 90)].join("-");
  return { name: name || given, token: randomToken(), isNew: true, isGiven: !name };
}

/** For the next greeting. */
export function tryIdentity(wanted: Identity, key = ""): void {
  // With nothing to lose, it is kept before it is sent: a claim must not outlive its token.
  if (identity.value.token) candidate = wanted;
  else identity.set(wanted);
  registrationKey = key;
}

export function forgetIdentity(): void {
  identity.set(nobody);
}

export function greeting(): Greeting {
  const { name, token, isNew } = candidate ?? identity.value;
  account.greetedWith = identity.value.token;
  if (asGuest) return {};
  account.refusal = undefined;
  return name ? { name, token, newToken: isNew, registrationKey } : {};
}

export function onGreetingRefused(refusal: Refusal): boolean {
  const tried = candidate ?? identity.value;
  if (asGuest || !tried.name) return (asGuest = false);
  if (isRefusal(refusal, ErrorCode.NAME_TAKEN) && tried.isGiven) {
    const next = { ...newIdentity(), token: tried.token };
    if (candidate) candidate = next;
    else identity.set(next);
    return true;
  }
  if (!candidate && tried.isNew !== undefined) forgetIdentity();
  candidate = undefined;
  account.refusal = refusal;
  return (asGuest = true);
}

export function onWelcome({ name, watchOnly }: Welcome): void {
  const { token, isGiven, name: tried } = candidate ?? identity.value;
  Object.assign(account, { name, watchOnly });
  asGuest = false;
  candidate = undefined;
  if (!name) return;
  account.greetedWith = token;
  identity.set({ name, token, isGiven: isGiven && name === tried });
}
