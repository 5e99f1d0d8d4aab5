// What this tab has asked for that will lead to a game. It is renewed after an outage or a reload.
import { type JsonValue, create, fromJson, toJson } from "@bufbuild/protobuf";

import { isSlow } from "../catalog";
import { type Asked, type Refusal, isRefusal } from "../net/link";
import { randomId } from "../net/random";
import {
  ClientMessageSchema,
  Closure,
  ErrorCode,
  type Game,
  type Listing,
  type Player,
  SettingsSchema,
  Side,
} from "../protocol";
import { settingsText } from "../words";
import { seekClosedText } from "../words/refusals";
import { changed } from "./changes";
import { link, listen } from "./connection";
import { attends } from "./entries";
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
  /** Nothing for what the server keeps: an open invitation, a slow challenge or a rematch. */
  request?: JsonValue;
  sent?: boolean;
  /** Requests with the same aim are one request, however often its button is pressed. */
  aim?: string;
  /** No other game takes its place. */
  lasts?: boolean;
  tournament?: string;
  sequel?: Sequel;
}

/** How to know the rematch of a game, which has no seek's id. */
interface Sequel {
  company?: string;
  afterUnixMs: number;
}

const stored = new Stored("waits", { all: [] as Wait[] }, "sessionStorage");
export const open = {
  /** The player's own, from any device. */
  invitations: [] as Listing[],
  /** This tab's seeks and challenges, and the slow challenges from any device. */
  seeks: [] as Listing[],
  /** Those to the player. */
  challenges: [] as Listing[],
};
/** The aims of the acceptances that have led to a game. None can do so again. */
const spent = new Set<string>();
/** The games that the player was in when the page connected. */
let resumed: string[] = [];
const greeted = new Set<string>();

export function waits(): Wait[] {
  return stored.value.all;
}

/** The requests of which the server has said nothing yet. */
export function unanswered(): Wait[] {
  return waits().filter(({ id, request }) => request && !open.seeks.some(isFor(id)));
}

function isFor(id: string): (listing: Listing) => boolean {
  return ({ seekId }) => `${seekId}` === id;
}

function add(wait: Wait): void {
  if (!waits().some(({ id }) => id === wait.id)) stored.set({ all: [...waits(), wait] });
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
  if (!request || !link.isOpen) return;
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
    // The page of a link or a tournament says what has become of it.
    const isShown =
      isRefusal(refusal, ErrorCode.NO_SUCH_INVITATION) &&
      (place().section === "join" || waits().some((wait) => wait.id === id && wait.tournament));
    forget(id);
    if (!isShown) complain(refusal);
  });
}

export function forget(id: string): void {
  for (const list of ["invitations", "seeks"] as const)
    open[list] = open[list].filter((listing) => !isFor(id)(listing));
  change(id, undefined);
}

export function cancel(id: string): void {
  forget(id);
  // If it is gone already, so much the better.
  link.ask("cancel", { seekId: BigInt(id) }).catch(() => undefined);
}

/** A person plays one game at a time, so a new seek takes the place of the last. */
function cancelSeeks(): void {
  for (const wait of waits()) if (wait.request && !wait.tournament && !wait.lasts) cancel(wait.id);
}

/** Unless it only `passesTime`, it takes the place of any open seek. */
function findGame(
  wanted: Wanted,
  kind: Omit<Wait, "id"> & { aim: string },
  passesTime = false,
): void {
  needName()
    .then(() => {
      if (spent.has(kind.aim) || waits().some(({ aim }) => aim === kind.aim)) return;
      // A request that is on its way may have started a game already, which no cancel would undo.
      if (!kind.tournament && unanswered().some((wait) => wait.sent && !wait.tournament)) return;
      if (!passesTime) cancelSeeks();
      const wait = { ...kind, id: `${randomId()}`, request: written(wanted) };
      add(wait);
      send(wait);
    })
    .catch(complain);
}

function aimOf(name: string | undefined, settings: Terms | undefined): string {
  return `seek ${name} ${settingsText(create(SettingsSchema, settings))}`;
}

/** With an opponent it is a challenge. A slow one, or a casual one to the computer, passes the time. */
export function seek(
  settings: Terms,
  opponent?: Pick<Player, "name" | "house">,
  side?: Side,
): void {
  const { name = "", house = false } = opponent ?? {};
  const aim = house ? "house" : aimOf(name, settings);
  if (open.seeks.some((own) => aimOf(own.opponent, own.settings) === aim)) return;
  const crossing = open.challenges.find((each) => aimOf(each.owner?.name, each.settings) === aim);
  if (crossing) return acceptListing(crossing);
  const lasts = name !== "" && isSlow(settings.clock);
  const value = { settings, opponent: name, side };
  findGame({ case: "seek", value }, { aim, lasts }, lasts || (house && !settings.rated));
}

export function invite(settings: Terms, side: Side): void {
  findGame({ case: "invite", value: { settings, side } }, { aim: "invite" });
}

export function acceptListing({ listingId, settings }: Listing): void {
  const target = { case: "listingId", value: listingId } as const;
  findGame({ case: "accept", value: { target } }, { aim: `${listingId}` }, isSlow(settings?.clock));
}

export function acceptCode(code: string, tournament?: string): void {
  const target = { case: "code", value: code } as const;
  findGame({ case: "accept", value: { target } }, { aim: `code ${code}`, tournament });
}

export function decline({ listingId }: Listing): void {
  closeChallenge({ listingId });
  changed();
  // If it is gone already, so much the better.
  link.ask("decline", { listingId }).catch(() => undefined);
}

function closeChallenge({ listingId }: { listingId: bigint }): void {
  open.challenges = open.challenges.filter((listing) => listing.listingId !== listingId);
}

/** Has this tab go to the game of an invitation that may have been made on another. */
export function awaitInvitation({ seekId }: Listing): void {
  add({ id: `${seekId}` });
}

export function sequelTo(game: Game): Sequel {
  const company = game.series?.code || opponentOf(game)?.name;
  return { company, afterUnixMs: Number(game.startedUnixMs) };
}

export function isSequel(game: Game, { company, afterUnixMs }: Sequel): boolean {
  const isRematch = !game.a?.seekId && !game.b?.seekId && !game.tournament;
  return isRematch && sequelTo(game).company === company && game.startedUnixMs > afterUnixMs;
}

/** Has this tab go to the rematch of that game, from any page. The wait has the game's id. */
export function awaitSequel(game: Game): void {
  add({ id: game.id, sequel: sequelTo(game) });
}

/** Whether it is a new game of a tournament that the person attends. The page may have been loading. */
function hasJustBegun({ tournament, moves, ending }: Game): boolean {
  return !ending && attends(tournament?.id) && moves.length < (tournament?.openingPlies ?? 0) + 2;
}

function onOwnGame(game: Game): void {
  const seekId = `${(game.yourSide === Side.A ? game.a : game.b)?.seekId}`;
  const met = waits().filter(
    (wait) =>
      wait.id === seekId ||
      (!game.ending && wait.sequel && isSequel(game, wait.sequel)) ||
      (!game.ending && wait.tournament && wait.tournament === game.tournament?.id),
  );
  for (const { aim = "", tournament } of met)
    if (aim.startsWith("code") && !tournament) spent.add(aim);
  [seekId, ...met.map(({ id }) => id)].forEach(forget);
  const isNews = !game.ending && !resumed.includes(game.id) && !greeted.has(game.id);
  const table = tables.get(game.id);
  // A no-show's seat has no seek, and its game is over as soon as it has begun.
  const isCalled = seekId !== "0" && !greeted.has(game.id) && !table?.isSlow && hasJustBegun(game);
  const isWanted = met.length > 0 || isCalled;
  greeted.add(game.id);
  if (!isNews && !isWanted) return;
  play("start");
  if (!table?.canWait) cancelSeeks();
  const here = tables.get(place().name);
  const isRematch = here?.isOurs && opponentOf(here.game)?.name === opponentOf(game)?.name;
  if (here?.isOurs && !here.game.ending && !(here.canWait && isWanted)) return;
  // The next game of a slow series starts by itself, and must not hide how the last one ended.
  if (isWanted || (isRematch && !(here?.isSlow && here.game.score?.goesOn)))
    go(pathTo("games", game.id), place().section === "join" ? "replace" : "push");
}

listen({
  welcome({ name, invitations, challenges, liveGameIds }) {
    const renewed = open.seeks.filter(
      (own) => name && waits().some((wait) => wait.request && isFor(wait.id)(own)),
    );
    Object.assign(open, { invitations, seeks: [...renewed, ...challenges], challenges: [] });
    resumed = liveGameIds;
    if (name) waits().forEach(send);
    else if (waits().length > 0) stored.set({ all: [] });
  },
  game: (game) => game.yourSide && onOwnGame(game),
  seekOpened(listing) {
    const id = `${listing.seekId}`;
    const isOurs = waits().some((wait) => wait.id === id);
    const list = listing.code ? "invitations" : "seeks";
    open[list] = [...open[list].filter((each) => !isFor(id)(each)), listing];
    if (listing.code || listing.expiresUnixMs) change(id, { request: undefined, aim: undefined });
    if (listing.code && isOurs) go(pathTo("join", listing.code));
  },
  seekClosed(closed) {
    const { seekId, closure } = closed;
    const wait = waits().find(({ id }) => id === `${seekId}`);
    const isKept = open.seeks.some((own) => own.seekId === seekId && own.expiresUnixMs);
    forget(`${seekId}`);
    const isNews = wait?.tournament || isKept ? closure === Closure.DECLINED : wait?.request;
    if (isNews) notify(seekClosedText(closed));
  },
  challenged(listing) {
    closeChallenge(listing);
    open.challenges.push(listing);
    play("call");
  },
  challengeClosed: closeChallenge,
});
