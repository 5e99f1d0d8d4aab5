import {
  type MessageInitShape,
  ScalarType,
  create,
  fromBinary,
  toBinary,
} from "@bufbuild/protobuf";

import {
  Cause,
  ClientMessageSchema,
  type Error as Refused,
  ErrorCode,
  ErrorSchema,
  type HelloSchema,
  type Ruleset,
  RulesetSchema,
  type ServerMessage,
  ServerMessageSchema,
  type Welcome,
} from "../protocol";
import { t } from "../words/language";
import { refusalText } from "../words/refusals";
import { Pulse } from "./pulse";
import { randomId } from "./random";

type Request = NonNullable<MessageInitShape<typeof ClientMessageSchema>["body"]>;
export type Kind = NonNullable<Request["case"]>;
export type Asked<Case> = Extract<Request, { case: Case }>["value"];
export type Body = ServerMessage["body"];
export type Value<Case> = Extract<Body, { case: Case }>["value"];
export type Greeting = Pick<
  MessageInitShape<typeof HelloSchema>,
  "name" | "token" | "newToken" | "registrationKey" | "existing" | "device" | "fromCookie"
>;

/** The server's refusal, in the page's own words. The rules give cells and colours their names. */
export class Refusal extends Error {
  constructor(
    readonly details: Refused,
    rules?: Ruleset,
  ) {
    super(refusalText(details, rules));
  }
}

export function isRefusal(error: unknown, ...codes: ErrorCode[]): boolean {
  return error instanceof Refusal && codes.includes(error.details.code);
}

/** For a `catch`: passes a refusal on, worded for those rules. */
export function wordedFor(rules: Ruleset): (error: Error) => never {
  return (error) => {
    throw error instanceof Refusal ? new Refusal(error.details, rules) : error;
  };
}

export interface Owner {
  greeting(): Greeting;
  /** Returns whether to greet again, as `greeting` now has it. */
  onGreetingRefused(refusal: Refusal): boolean;
  /** If not, the link dials again. */
  isWelcomeWanted(welcome: Welcome): boolean;
  onWelcome(welcome: Welcome): void;
  onEvent(body: Body): void;
  onLost(): void;
  /** `state` has changed, though the connection is the same. */
  onChange(): void;
}

interface Pending {
  request: Request;
  sent: boolean;
  answer: (body: Body) => void;
  fail: (error: Error) => void;
}

const abilities = {
  // The page draws the server's `Turn`, so it can play every rule that its schema has.
  rules: RulesetSchema.fields
    .filter(({ scalar }) => scalar === ScalarType.BOOL)
    .map(({ name }) => name),
  features: ["slow"],
};
/** These would do harm if they arrived twice. */
const onlyOnce: unknown[] = [
  "makeOffer",
  "changeToken",
  "setPassword",
  "deleteAccount",
  "moderate",
];
/** Their owners make these anew for each connection. */
const renewed: unknown[] = [
  "seek",
  "invite",
  "accept",
  "watch",
  "unwatch",
  "followLobby",
  "followTournament",
  "unfollow",
];
/** A person waits for these, so the link makes sure that it lives. */
const urgent: unknown[] = ["move", "playOut", "say", "resign", "answerOffer"];
const final = [ErrorCode.REPLACED, ErrorCode.KICKED, ErrorCode.BANNED, ErrorCode.PROTOCOL_VERSION];
/** After these the page comes back as a guest, and offers a way on. */
const lostName: unknown[] = [Cause.SIGNED_OUT, Cause.DELETED];
const longestSilenceMs = 30_000;
const helloId = 1;
export const outOfDate = new Refusal(create(ErrorSchema, { code: ErrorCode.PROTOCOL_VERSION }));

function encoded(body: Request, requestId = 0): Uint8Array {
  return toBinary(ClientMessageSchema, create(ClientMessageSchema, { requestId, body }));
}

/** Keeps the page connected and signed in. Requests wait out an outage, and are sent again. */
export class Link {
  /** Why the server last hung up, if it said. */
  cause = "";
  private phase: "dialling" | "online" | "lost" | "stopped" = "dialling";
  private socket?: WebSocket;
  private readonly pulse = new Pulse({
    onChange: () => this.owner.onChange(),
    onDead: () => this.retry(),
  });
  private readonly pending = new Map<number, Pending>();
  private readonly instance = randomId();
  private lastId = helloId;
  private failures = 0;
  private welcomedAt = 0;
  private timer = 0;

  constructor(
    private readonly url: string,
    private readonly owner: Owner,
  ) {}

  /** For people. A connection whose answer is overdue is lost, but may come back with no new welcome. */
  get state(): Link["phase"] {
    return this.pulse.isOverdue ? "lost" : this.phase;
  }

  /** Whether a request goes out now. If not, a welcome comes first. */
  get isOpen(): boolean {
    return this.phase === "online";
  }

  /** In place of any connection that there is. */
  dial(): void {
    this.hangUp();
    if (this.phase !== "lost") this.phase = "dialling";
    const socket = (this.socket = new WebSocket(this.url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.greet();
    socket.onclose = () => this.retry();
    socket.onmessage = (event: MessageEvent<ArrayBuffer>) => {
      this.expectNewsWithin(longestSilenceMs);
      this.pulse.hear();
      this.receive(fromBinary(ServerMessageSchema, new Uint8Array(event.data)));
    };
    this.expectNewsWithin(10_000);
  }

  /** After a sleep or a change of network, when a connection may be dead without knowing it. */
  check(): void {
    if (this.phase === "stopped") return;
    if (!this.socket) return this.dial();
    this.probe();
  }

  /** Finds out whether the connection lives, unless it has been heard from within that time. */
  probe(quietMs = 0): void {
    const { isWaiting, heardAt } = this.pulse;
    if (!this.isOpen || isWaiting || performance.now() - heardAt < quietMs) return;
    this.send({ case: "ping", value: {} });
    this.pulse.expect();
  }

  hangUp(): void {
    clearTimeout(this.timer);
    this.pulse.stop();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
    if (this.phase === "online") this.phase = "dialling";
    for (const [id, pending] of this.pending) {
      const inDoubt = pending.sent && onlyOnce.includes(pending.request.case);
      pending.sent = false;
      if (!inDoubt && !renewed.includes(pending.request.case)) continue;
      this.pending.delete(id);
      if (inDoubt) pending.fail(new Error(t("That may not have arrived.")));
    }
    this.owner.onLost();
  }

  /** A request that is `renewed` gets no answer unless it is answered on this connection. */
  ask<Case extends Kind, Reply extends Body["case"]>(
    kind: Case,
    value: Asked<Case>,
    reply?: Reply,
  ): Promise<Value<Reply>> {
    const request = { case: kind, value } as Request;
    return new Promise<unknown>((resolve, fail) => {
      if (this.phase !== "online" && renewed.includes(request.case)) return;
      const answer = (body: Body) => {
        if (!reply || body.case === reply) resolve(body.value);
        else fail(outOfDate);
      };
      this.pending.set(++this.lastId, { request, sent: false, answer, fail });
      this.transmit(this.lastId);
    }) as Promise<Value<Reply>>;
  }

  private transmit(id: number): void {
    const pending = this.pending.get(id);
    if (this.phase !== "online" || !pending || pending.sent) return;
    pending.sent = true;
    this.send(pending.request, id);
    if (urgent.includes(pending.request.case)) this.probe();
  }

  private send(body: Request, requestId = 0): void {
    this.socket?.send(encoded(body, requestId));
  }

  private greet(): void {
    const { instance } = this;
    const hello = { protocolVersion: 1, instance, shared: true, attended: true, abilities };
    this.send({ case: "hello", value: { ...this.owner.greeting(), ...hello } }, helloId);
    this.pulse.measure();
  }

  private expectNewsWithin(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), ms);
  }

  private retry(refusal?: Refusal): void {
    if (this.phase === "online" && performance.now() - this.welcomedAt > 1000) this.failures = 0;
    this.cause = refusal?.message ?? "";
    const isFinal = isRefusal(refusal, ...final) && !lostName.includes(refusal?.details.cause);
    this.phase = isFinal ? "stopped" : "lost";
    this.hangUp();
    if (this.phase === "stopped") return;
    const waitMs = Math.min(3000, 100 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    this.timer = setTimeout(() => this.dial(), waitMs);
  }

  /** Sent again, it would end each new connection too. */
  private refuseLargest(refusal: Refusal): void {
    const size = ([, { request }]: [number, Pending]) => encoded(request).length;
    const [largest] = [...this.pending].sort((one, next) => size(next) - size(one));
    if (!largest) return;
    this.pending.delete(largest[0]);
    largest[1].fail(refusal);
  }

  private receive({ requestId, body }: ServerMessage): void {
    // It has done its work by arriving, and the page need not be drawn again.
    if (body.case === "pong") return;
    if (body.case === "ping")
      return this.send({ case: "pong", value: { nonce: body.value.nonce } });
    if (body.case === "goodbye") {
      const refusal = new Refusal(body.value);
      if (body.value.code === ErrorCode.FRAME_TOO_LARGE) this.refuseLargest(refusal);
      return this.retry(refusal);
    }
    if (body.case === "welcome") {
      // The server has gone back to 0.1.0 under an open page, and a reload fetches its own page.
      if (!body.value.version) return this.retry(outOfDate);
      if (!this.owner.isWelcomeWanted(body.value)) return this.dial();
      this.phase = "online";
      this.cause = "";
      this.welcomedAt = performance.now();
      this.owner.onWelcome(body.value);
      for (const id of this.pending.keys()) this.transmit(id);
      return;
    }
    if (body.case !== "error") {
      this.owner.onEvent(body);
      this.pending.get(requestId)?.answer(body);
      this.pending.delete(requestId);
      return;
    }
    const refusal = new Refusal(body.value);
    const isEarly = isRefusal(refusal, ErrorCode.RATE_LIMITED);
    const pending = this.pending.get(requestId);
    if (requestId === helloId) {
      return !isEarly && this.owner.onGreetingRefused(refusal) ? this.greet() : this.retry(refusal);
    }
    if (pending && isEarly) {
      pending.sent = false;
      setTimeout(() => this.transmit(requestId), body.value.retryAfterMs + 20 * this.pending.size);
    } else {
      pending?.fail(refusal);
      this.pending.delete(requestId);
    }
  }
}
