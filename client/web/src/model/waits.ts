// What this tab has asked for that will lead to a game. It is renewed after an outage or a reload.
import { type JsonValue, create, fromJson, toJson } from "@bufbuild/protobuf";

import { type Asked, type Refusal, isRefusal } from "../net/link";
import { randomId } from "../net/random";
import {
  ClientMessageSchema,
  Closure,
  ErrorCode,
  type Game,
  type Listing,
  type Player,
  Side,
} from "../protocol";
import { isolated, settingsText } from "../words";
import { seekClosedText } from "../words/refusals";
import { link, listen } from "./connection";
import { opponentOf } from "./game";
import { needName } from "./naming";
import { complain, notify } from "./notices";
import { go, pathTo, place } from "./place";
import { play } from "./sound";
import { Stored } from "./stored";
import { tables } from "./tables";

export type Terms = NonNullable<Asked<"seek">["settings"]>;

/** A phone that is put away drops its connection, and neither a friend nor the computer minds. */
export const patientGraceMs = 10 * 60_000;

type Wanted =
  | { case: "seek"; value: Asked<"seek"> }
  | { case: "invite"; value: Asked<"invite"> }
  | { case: "accept"; value: Asked<"accept"> };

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

function written(body: Wanted): JsonValue {
  return toJson(ClientMessageSchema, create(ClientMessageSchema, { body }));
}

function send({ id, request, sent }: Wait): void {
  if (!request || link.state !== "online") return;
  const body = fromJson(ClientMessageSchema, request).body as Wanted;
  Object.assign(body.value, { seekId: BigInt(id), renewal: sent === true });
  change(id, { sent: true });
  link.ask(body.case, body.value).catch((refusal: Refusal) => {
    // The grace is the page's own wish, and this server allows less.
    const settings = body.case === "accept" ? undefined : body.value.settings;
    if (isRefusal(refusal, ErrorCode.BAD_CLOCK) && settings?.graceMs) {
      settings.graceMs = 0;
      return send({ id, request: written(body) });
    }
    const over =
      isRefusal(refusal, ErrorCode.NO_SUCH_INVITATION) &&
      waits().some((wait) => wait.id === id && wait.tournament);
    change(id, undefined);
    if (!over) notify(refusal.message);
  });
}

function forget(id: string): void {
  open.invitations = open.invitations.filter(({ seekId }) => `${seekId}` !== id);
  change(id, undefined);
}

export function cancel(id: string): void {
  forget(id);
  // If it is gone already, so much the better.
  link.ask("cancel", { seekId: BigInt(id) }).catch(() => undefined);
}

/** A person plays one game at a time, so a new seek takes the place of the last. */
function cancelSeeks(): void {
  for (const wait of waits()) if (wait.request && !wait.tournament) cancel(wait.id);
}

/** Unless it only `passesTime`, it takes the place of any open seek. */
function findGame(wanted: Wanted, { tournament = "", passesTime = false } = {}): void {
  needName()
    .then(() => {
      if (tournament && waits().some((wait) => wait.tournament === tournament)) return;
      if (!passesTime) cancelSeeks();
      const wait = { id: `${randomId()}`, request: written(wanted), tournament };
      stored.set({ all: [...waits(), wait] });
      send(wait);
    })
    .catch(complain);
}

/** With an opponent it is a challenge. A casual game against the computer passes the time. */
export function seek(
  settings: Terms,
  opponent?: Pick<Player, "name" | "house">,
  side?: Side,
): void {
  const value = { settings, opponent: opponent?.name, side };
  findGame({ case: "seek", value }, { passesTime: opponent?.house && !settings.rated });
}

export function invite(settings: Terms, side: Side): void {
  findGame({ case: "invite", value: { settings, side } });
}

export function acceptListing({ listingId }: Listing): void {
  findGame({ case: "accept", value: { target: { case: "listingId", value: listingId } } });
}

export function acceptCode(code: string, tournament?: string): void {
  findGame({ case: "accept", value: { target: { case: "code", value: code } } }, { tournament });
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
  [seekId, ...met.map(({ id }) => id)].forEach(forget);
  const isNews = !game.ending && !resumed.includes(game.id) && !greeted.has(game.id);
  greeted.add(game.id);
  if (!isNews && met.length === 0) return;
  play("start");
  const table = tables.get(game.id);
  if (!table?.canWait) cancelSeeks();
  const here = tables.get(place().name);
  const isRematch = here?.isOurs && opponentOf(here.game)?.name === opponentOf(game)?.name;
  if (here?.isOurs && !here.game.ending && !(here.canWait && met.length > 0)) return;
  // The next game of a slow series starts by itself, and must not hide how the last one ended.
  if (met.length > 0 || (isRematch && !(here?.isSlow && here.game.score?.goesOn)))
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
    const opponent = listing.opponent ? isolated(listing.opponent) : "an opponent";
    const whom = listing.tournamentId ? "your next game" : opponent;
    change(id, { text: `Waiting for ${whom}: ${settingsText(listing.settings)}` });
  },
  seekClosed(closed) {
    const { seekId, closure } = closed;
    const wait = waits().find(({ id }) => id === `${seekId}`);
    forget(`${seekId}`);
    const isNews = wait?.tournament ? closure === Closure.DECLINED : wait?.request;
    if (isNews) notify(seekClosedText(closed));
  },
  challenged(listing) {
    open.challenges.push(listing);
    play("call");
  },
  challengeClosed({ listingId }) {
    open.challenges = open.challenges.filter((listing) => listing.listingId !== listingId);
  },
});
