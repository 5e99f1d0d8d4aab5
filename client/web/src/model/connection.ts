// The page's one connection. Each part of the model says here what it wants to hear of.
import { type Body, Link, Refusal, type Value } from "../net/link";
import { ErrorCode, type Welcome } from "../protocol";
import { changed, onChange } from "./changes";
import * as self from "./identity";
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
    self.onWelcome(welcome);
    tell("welcome", welcome);
  },
  onEvent: (body) => body.case && tell(body.case, body.value),
  onLost: () => tell("lost"),
});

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
  onChange(
    () =>
      link.state === "online" &&
      self.account.greetedWith !== self.identity.value.token &&
      link.dial(),
  );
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
        else
          reject(
            self.account.refusal ?? new Refusal(ErrorCode.NAME_NEEDED, "you need a name for that"),
          );
      },
    });
  });
}
