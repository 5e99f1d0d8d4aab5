// What this tab has asked for that will lead to a game. It is renewed after an outage or a reload.
import {
  type JsonValue,
  type MessageInitShape,
  create,
  fromJson,
  toJson,
} from "@bufbuild/protobuf";

import { isHouseName } from "../catalog";
import type { Refusal } from "../net/link";
import { randomId } from "../net/random";
import {
  ClientMessageSchema,
  Closure,
  ErrorCode,
  type Game,
  type Listing,
  type SettingsSchema,
  Side,
} from "../protocol";
import { isolated, other, playerOf, settingsText } from "../words";
import { link, listen } from "./connection";
import { needName } from "./naming";
import { complain, notify } from "./notices";
import { go, pathTo, place } from "./place";
import { play } from "./sound";
import { Stored } from "./stored";
import { tables } from "./tables";

export type Terms = MessageInitShape<typeof SettingsSchema> & object;

type Wanted =
  | { case: "seek"; value: { settings: Terms; opponent?: string; side?: Side } }
  | { case: "invite"; value: { settings: Terms; side?: Side } }
  | {
      case: "accept";
      value: { target: { case: "code"; value: string } | { case: "listingId"; value: bigint } };
    };

export interface Wait {
  id: string;
  /** Nothing for an open invitation, which the server keeps. */
  request?: JsonValue;
  sent?: boolean;
  /** These are known once the server has said that there is a wait. */
  text?: string;
  tournament?: string;
}

const stored = new Stored("waits", { all: [] as Wait[] }, "sessionStorage");
/** The player's open invitations, from any device, and the challenges to them. */
export const open = { invitations: [] as Listing[], challenges: [] as Listing[] };
/** The games that the player was in when the page connected. */
let resumed: string[] = [];
const greeted = new Set<string>();

export function waits(): Wait[] {
  return stored.value.all;
}

function change(id: string, part: Partial<Wait> | undefined): void {
  stored.set({
    all: waits().flatMap((wait) => (wait.id !== id ? wait : part ? { ...wait, ...part } : [])),
  });
}

function send({ id, request, sent }: Wait): void {
  if (!request || link.state !== "online") return;
  const { body } = fromJson(ClientMessageSchema, request);
  Object.assign(body.value ?? {}, { seekId: BigInt(id), renewal: sent === true });
  change(id, { sent: true });
  link.ask(body).catch((refusal: Refusal) => {
    // The grace is the page's own wish, and this server allows less.
    if (
      refusal.code === ErrorCode.BAD_CLOCK &&
      (body.case === "seek" || body.case === "invite") &&
      body.value.settings?.graceMs
    ) {
      body.value.settings.graceMs = 0;
      return send({
        id,
        request: toJson(ClientMessageSchema, create(ClientMessageSchema, { body })),
      });
    }
    const over =
      refusal.code === ErrorCode.NO_SUCH_INVITATION &&
      waits().some((wait) => wait.id === id && wait.tournament);
    change(id, undefined);
    if (!over) notify(refusal.message);
  });
}

export function cancel(id: string): void {
  change(id, undefined);
  open.invitations = open.invitations.filter(({ seekId }) => `${seekId}` !== id);
  // If it is gone already, so much the better.
  link.ask({ case: "cancel", value: { seekId: BigInt(id) } }).catch(() => undefined);
}

/** A person plays one game at a time, so a new seek takes the place of the last. */
function cancelSeeks(): void {
  for (const wait of waits()) if (wait.request && !wait.tournament) cancel(wait.id);
}

/** A game against the computer passes the time, and leaves a seek open. */
function passesTime(wanted: Wanted): boolean {
  return (
    wanted.case === "seek" && !wanted.value.settings.rated && isHouseName(wanted.value.opponent)
  );
}

export function findGame(wanted: Wanted, tournament?: string): void {
  needName()
    .then(() => {
      if (tournament && waits().some((wait) => wait.tournament === tournament)) return;
      if (!passesTime(wanted)) cancelSeeks();
      const request = toJson(ClientMessageSchema, create(ClientMessageSchema, { body: wanted }));
      const wait = { id: `${randomId()}`, request, tournament };
      stored.set({ all: [...waits(), wait] });
      send(wait);
    })
    .catch(complain);
}

export function acceptListing({ listingId }: Listing): void {
  findGame({ case: "accept", value: { target: { case: "listingId", value: listingId } } });
}

export function acceptCode(code: string, tournament?: string): void {
  findGame({ case: "accept", value: { target: { case: "code", value: code } } }, tournament);
}

/** Has this tab go to the game of an invitation that may have been made on another. */
export function awaitInvitation({ seekId }: Listing): void {
  if (!waits().some(({ id }) => id === `${seekId}`))
    stored.set({ all: [...waits(), { id: `${seekId}` }] });
}

function onOwnGame(game: Game): void {
  const seekId = `${(game.yourSide === Side.A ? game.a : game.b)?.seekId}`;
  const met = waits().filter(
    (wait) =>
      wait.id === seekId ||
      (!game.ending && wait.tournament && wait.tournament === game.tournament?.id),
  );
  for (const wait of met) change(wait.id, undefined);
  open.invitations = open.invitations.filter((listing) => `${listing.seekId}` !== seekId);
  const isNews = !game.ending && !resumed.includes(game.id) && !greeted.has(game.id);
  greeted.add(game.id);
  if (!isNews && met.length === 0) return;
  play("start");
  const table = tables.get(game.id);
  if (!table?.canWait) cancelSeeks();
  const here = tables.get(place().name);
  const opponent = (of: Game) => playerOf(of, other(of.yourSide))?.name;
  const isRematch = here?.isOurs && opponent(here.game) === opponent(game);
  if (here?.isOurs && !here.game.ending && !(here.canWait && met.length > 0)) return;
  // The next game of a slow series starts by itself, and must not hide how the last one ended.
  if (met.length > 0 || (isRematch && !(here?.isSlow && here.score.goesOn)))
    go(pathTo("games", game.id), place().section === "join" ? "replace" : "push");
}

listen({
  welcome({ name, invitations, liveGameIds }) {
    Object.assign(open, { invitations, challenges: [] });
    resumed = liveGameIds;
    if (name) waits().forEach(send);
    else if (waits().length > 0) stored.set({ all: [] });
  },
  game: (game) => game.yourSide && onOwnGame(game),
  seekOpened(listing) {
    const id = `${listing.seekId}`;
    const isOurs = waits().some((wait) => wait.id === id);
    if (listing.code) {
      open.invitations = [...open.invitations.filter(({ code }) => code !== listing.code), listing];
      change(id, { request: undefined });
      if (isOurs) go(pathTo("join", listing.code));
      return;
    }
    const whom = listing.tournamentId
      ? "your next game"
      : listing.opponent
        ? isolated(listing.opponent)
        : "an opponent";
    change(id, { text: `Waiting for ${whom}: ${settingsText(listing.settings)}` });
  },
  seekClosed({ seekId, closure, reason }) {
    const wait = waits().find(({ id }) => id === `${seekId}`);
    change(`${seekId}`, undefined);
    open.invitations = open.invitations.filter((listing) => listing.seekId !== seekId);
    if (wait?.tournament && closure === Closure.DECLINED) notify(reason);
    if (!wait?.request || wait.tournament) return;
    notify(
      closure === Closure.DECLINED
        ? `your challenge was declined${reason && `: ${reason}`}`
        : "nobody came to play in time",
    );
  },
  challenged(listing) {
    open.challenges.push(listing);
    play("call");
  },
  challengeClosed({ listingId }) {
    open.challenges = open.challenges.filter((listing) => listing.listingId !== listingId);
  },
});
