// The page's one connection. Each part of the model says here what it wants to hear of.
import { learnCatalog } from "../catalog";
import { urlWithCookie } from "../net/cookie";
import { type Asked, type Body, type Kind, Link, type Value } from "../net/link";
import type { Welcome } from "../protocol";
import { changed, onChange } from "./changes";
import * as self from "./identity";
import { complain } from "./notices";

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

export const link = new Link(urlWithCookie("ws").replace(/^http/, "ws"), {
  greeting: self.greeting,
  onGreetingRefused: self.onGreetingRefused,
  isWelcomeWanted: self.isWelcomeWanted,
  onWelcome(welcome: Welcome) {
    learnCatalog(welcome);
    self.onWelcome(welcome);
    tell("welcome", welcome);
  },
  onEvent: (body) => body.case && tell(body.case, body.value),
  onLost: () => tell("lost"),
  onChange: changed,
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
  const isStale = () => self.account.greetedWith !== self.identity.value.stamp;
  onChange(() => link.isOpen && isStale() && link.dial());
  link.dial();
}

/** On a new connection. Settles with its welcome, which may be a guest's. */
export function greetAgain(): Promise<void> {
  link.dial();
  return new Promise((resolve) => {
    const stop = listen({
      welcome() {
        stop();
        resolve();
      },
    });
  });
}
