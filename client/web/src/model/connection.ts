// The page's one connection. Each part of the model says here what it wants to hear of.
import { learnCatalog } from "../catalog";
import { type Asked, type Body, type Kind, Link, type Value } from "../net/link";
import type { Welcome } from "../protocol";
import { changed, onChange } from "./changes";
import * as self from "./identity";
import { complain } from "./notices";
import { root } from "./place";

type Handlers = { [Case in NonNullable<Body["case"]>]?: (value: Value<Case>) => void } & {
  lost?: () => void;
  /** The page is in view again, and may have slept. */
  woken?: () => void;
};

const listeners = new Set<Handlers>();

/** Returns what stops it. */
export function listen(handlers: Handlers): () => void {
  listeners.add(handlers);
  return () => listeners.delete(handlers);
}

function tell(kind: keyof Handlers, value?: unknown): void {
  for (const handlers of [...listeners])
    (handlers[kind] as ((value: unknown) => void) | undefined)?.(value);
  changed();
}

export const link = new Link(new URL("ws", root).href.replace(/^http/, "ws"), {
  greeting: self.greeting,
  onGreetingRefused: self.onGreetingRefused,
  onWelcome(welcome: Welcome) {
    learnCatalog(welcome);
    self.onWelcome(welcome);
    tell("welcome", welcome);
  },
  onEvent: (body) => body.case && tell(body.case, body.value),
  onLost: () => tell("lost"),
});

/** For a request whose reply does not matter, unless it is a refusal to tell. */
export function request<Case extends Kind>(kind: Case, value: Asked<Case>): void {
  link.ask(kind, value).catch(complain);
}

export function connect(): void {
  const wake = () => {
    if (document.hidden) return;
    link.check();
    tell("woken");
  };
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", () => link.hangUp());
  // Another tab has signed in or out.
  const isStale = () => self.account.greetedWith !== self.identity.value.token;
  onChange(() => link.state === "online" && isStale() && link.dial());
  link.dial();
}

/** Settles once the server has taken or refused it. */
export function signInAs(wanted: self.Identity, key = ""): Promise<void> {
  link.hangUp();
  self.tryIdentity(wanted, key);
  link.dial();
  return new Promise((resolve, reject) => {
    const stop = listen({
      welcome({ name }) {
        stop();
        if (name) resolve();
        else reject(self.account.refusal ?? new Error("you need a name for that"));
      },
    });
  });
}
