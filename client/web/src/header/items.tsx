// What concerns the person whichever page they are on.
import type { ComponentChildren } from "preact";

import { DefenceButton } from "../community/defence";
import { acknowledgeWarning, standing } from "../community/standing";
import { OfferAnswers } from "../game/offers";
import { link } from "../model/connection";
import { opponentOf } from "../model/game";
import { account } from "../model/identity";
import { forgetMissed, missed } from "../model/missed";
import { dismiss, notices } from "../model/notices";
import { pathTo, place, query } from "../model/place";
import { rematchOffers } from "../model/rematches";
import type { Table } from "../model/table";
import { ownGames, tables } from "../model/tables";
import { acceptListing, cancel, decline, open, unanswered } from "../model/waits";
import { isRefusal } from "../net/link";
import { LinkButton, Name } from "../parts/basics";
import { Action, ErrorCode, type Game, type Listing } from "../protocol";
import { clockName, dateText, isolated, rulesTitle, settingsText } from "../words";
import { challengeText, changesText, offerText, ownTurnText } from "../words/calls";
import { t } from "../words/language";
import { endingText } from "../words/play";
import { tournamentItems } from "./entries";

/** It leads to a page, or else it puts an end to its item. */
export interface Step {
  label: string;
  to?: string;
  press?: () => void;
}

export interface Item {
  key: string;
  /** Short enough for a phone's header. */
  text: ComponentChildren;
  detail?: ComponentChildren;
  /** An item that has one goes before those that have none. */
  tone?: "alarm" | "call" | "notice";
  waiting?: boolean;
  /** Most outages and waits are over before anyone need be told. */
  afterMs?: number;
  /** The header has this button too. */
  step?: Step;
  /** Only the list has these, since they need all of the item to have been read. */
  answers?: ComponentChildren;
}

function outage(): Item | false {
  const item = { key: "outage", tone: "alarm", text: link.cause } as const;
  if (link.state === "stopped")
    return { ...item, answers: <button onClick={() => link.dial()}>{t("Connect again")}</button> };
  const text = link.cause || t("No connection. Reconnecting…");
  return link.state === "lost" && { ...item, text, waiting: true, afterMs: 600 };
}

function lockout(): Item | false {
  const { name, watchOnly, refusal } = account;
  if (!refusal || name || watchOnly || place().section === "account") return false;
  const item = { key: "lockout", tone: "alarm" } as const;
  if (isRefusal(refusal, ErrorCode.BANNED)) return { ...item, text: refusal.message };
  return {
    ...item,
    text: t("You are a guest."),
    detail: refusal.message,
    step: { label: t("Sign in"), to: pathTo("account") },
  };
}

function warning(detail: string): Item {
  return {
    key: `warning ${detail}`,
    tone: "alarm",
    text: t("A warning from the moderators"),
    detail: isolated(detail),
    answers: <button onClick={acknowledgeWarning}>{t("I have read it")}</button>,
  };
}

function playing(table: Table): Item {
  const { game, isOurTurn, isSlow, canWait } = table;
  const isAsked = table.may(Action.ANSWER_OFFER);
  const name = isolated(opponentOf(game)?.name);
  const presses = isOurTurn && !isSlow && (!canWait || game.timing?.running);
  const state = isOurTurn ? ownTurnText(game) : t("You are playing {name}.", { name });
  return {
    key: `game ${game.id} ${isOurTurn} ${isAsked}`,
    tone: presses || isAsked ? "call" : undefined,
    text: isAsked ? offerText(game) : state,
    detail: settingsText(game.settings),
    step: { label: t("Go to the game"), to: pathTo("games", game.id) },
  };
}

function challenge(listing: Listing): Item {
  return {
    key: `challenge ${listing.listingId}`,
    tone: "call",
    text: challengeText(listing),
    detail: settingsText(listing.settings),
    answers: (
      <>
        <Name player={listing.owner} />
        <button class="primary" onClick={() => acceptListing(listing)}>
          {t("Accept")}
        </button>
        <button onClick={() => decline(listing)}>{t("Decline")}</button>
        <DefenceButton player={listing.owner} />
      </>
    ),
  };
}

function rematch(table: Table): Item {
  const { game } = table;
  const isOwn = game.offer?.by === game.yourSide;
  const changes = changesText(game);
  const { ruleset, clock } = game.offer?.newTerms ?? {};
  const terms = changes && ruleset ? ` ${rulesTitle(ruleset)} · ${clockName(clock)}` : "";
  return {
    key: `offer ${game.id} ${game.offer?.id}`,
    tone: isOwn ? undefined : "call",
    waiting: isOwn,
    text: offerText(game) + terms,
    detail: changes || settingsText(game.settings),
    answers: (
      <>
        <OfferAnswers table={table} />
        <LinkButton to={pathTo("games", game.id)} label={t("The last game")} />
      </>
    ),
  };
}

function declined({ game, answer }: Table): Item | undefined {
  return answer && { key: `answer ${game.id}`, tone: "notice", text: answer.text };
}

function wait(id: string, text: string): Item {
  const step = { label: t("Cancel"), press: () => cancel(id) };
  return { key: `wait ${id}`, text, waiting: true, afterMs: 300, step };
}

function seeking({ seekId, opponent, tournamentId, settings, expiresUnixMs }: Listing): Item {
  const name = isolated(opponent);
  const forWhom = opponent ? t("Waiting for {name}", { name }) : t("Waiting for an opponent");
  const item = wait(`${seekId}`, tournamentId ? t("Waiting for your next game") : forWhom);
  const terms = settingsText(settings);
  if (!expiresUnixMs) return { ...item, detail: terms };
  const detail = t("{terms} · open until {date}", { terms, date: dateText(expiresUnixMs) });
  return { ...item, detail, waiting: false };
}

function result(game: Game): Item {
  const name = isolated(opponentOf(game)?.name);
  return {
    key: `missed ${game.id}`,
    text: t("Your game against {name} ended while you were away.", { name }),
    detail: game.ending && endingText(game, game.ending).filter(Boolean).join(" · "),
    step: { label: t("See it"), to: pathTo("games", game.id) },
    answers: <button onClick={() => forgetMissed(game.id)}>{t("Dismiss")}</button>,
  };
}

function invitation({ code, settings }: Listing): Item {
  return {
    key: `link ${code}`,
    text: t("Your link is open."),
    detail: settingsText(settings),
    step: { label: t("Show it"), to: pathTo("join", code) },
  };
}

/** The weightier come first. What the page itself shows is left out. */
export function allItems(): Item[] {
  // An exercise takes the place of its game's page.
  const here = query().get("view") === "retry" ? "" : place().name;
  const games = ownGames().filter(
    (table) =>
      table.game.id !== here &&
      (!table.isSlow || table.isOurTurn || table.may(Action.ANSWER_OFFER)),
  );
  const items: (Item | false | "" | undefined)[] = [
    outage(),
    ...notices.map((notice): Item => ({
      key: `notice ${notice.since} ${notice.text}`,
      tone: "notice",
      text: notice.text,
      step: { label: t("Dismiss"), press: () => dismiss(notice) },
    })),
    ...games.filter(({ canWait }) => !canWait).map(playing),
    ...open.challenges.map(challenge),
    ...rematchOffers()
      .filter(({ game }) => game.id !== here)
      .map(rematch),
    ...[...tables.values()].filter(({ game }) => game.id !== here).map(declined),
    lockout(),
    standing.warning && warning(standing.warning),
    ...unanswered().map(({ id }) => wait(id, t("Waiting for the server"))),
    ...open.seeks.filter(({ expiresUnixMs }) => !expiresUnixMs).map(seeking),
    ...tournamentItems(),
    ...missed.filter(({ id }) => id !== here).map(result),
    ...games.filter(({ canWait }) => canWait).map(playing),
    ...open.seeks.filter(({ expiresUnixMs }) => expiresUnixMs).map(seeking),
    ...open.invitations.filter(({ code }) => code !== here).map(invitation),
  ];
  return items.filter((item): item is Item => !!item);
}
