// What concerns the person whichever page they are on.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { tictactoe } from "../catalog";
import { link } from "../model/connection";
import { endPause, getReady, over, pause } from "../model/entries";
import { account, identity } from "../model/identity";
import { forgetMissed, missed } from "../model/missed";
import { complain, dismiss, notices } from "../model/notices";
import { pathTo, place } from "../model/place";
import { ownGames, tables } from "../model/tables";
import { acceptListing, cancel, open, waits } from "../model/waits";
import type { Game } from "../protocol";
import { counted, endingText, nameAt, other, sentence, settingsText } from "../words";
import { Icon, Name } from "./basics";

/** Most outages and waits are over before anyone need be told. */
export function Delayed({
  ms,
  children,
}: {
  ms: number;
  children: ComponentChildren;
}): JSX.Element | null {
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), ms);
    return () => clearTimeout(timer);
  }, []);
  return due ? <>{children}</> : null;
}

function Outage(): JSX.Element | null {
  if (link.state === "stopped") {
    return (
      <div class="bar alarm">
        <span>{sentence(link.cause)}</span>
        <button onClick={() => link.dial()}>Connect again</button>
      </div>
    );
  }
  if (link.state === "lost") {
    const cause = link.cause ? sentence(link.cause) : "The server cannot be reached.";
    return (
      <Delayed ms={600}>
        <div class="bar alarm">
          <span class="waiting">{cause} Reconnecting…</span>
        </div>
      </Delayed>
    );
  }
  if (
    !account.refusal ||
    account.name ||
    account.watchOnly ||
    !identity.value.name ||
    place().section === "account"
  )
    return null;
  return (
    <div class="bar alarm">
      <span>You are a guest: {account.refusal.message}.</span>
      <a class="button" href={pathTo("account")}>
        Sign in
      </a>
    </div>
  );
}

/** The first page lists them all, and a game's page leads to the next. */
function SlowTurns(): JSX.Element | null {
  const { section, name } = place();
  const due = ownGames().filter((table) => table.isSlow && table.isOurTurn);
  if (!due[0] || !section || tables.get(name)?.isOurs) return null;
  return (
    <div class="bar">
      <span>It is your turn in {counted(due.length, "slow game")}.</span>
      <a class="button primary" href={pathTo("games", due[0].game.id)}>
        Go to the game
      </a>
    </div>
  );
}

function Missed({ game }: { game: Game }): JSX.Element {
  const [result, cause] = endingText(game, game.settings?.ruleset ?? tictactoe);
  return (
    <div class="bar">
      <span>
        Your game against {nameAt(game, other(game.yourSide))} ended while you were away.{" "}
        {sentence(result)} {cause}
      </span>
      <a class="button" href={pathTo("games", game.id)}>
        See it
      </a>
      <button onClick={() => forgetMissed(game.id)}>Dismiss</button>
    </div>
  );
}

export function Bars(): JSX.Element {
  const { name: here } = place();
  return (
    <div class="bars" role="status">
      <Outage />
      {ownGames()
        .filter(({ game, isSlow }) => game.id !== here && !isSlow)
        .slice(0, 3)
        .map(({ game, isOurTurn }) => (
          <div key={game.id} class="bar">
            <span>
              {isOurTurn ? "It is your turn against" : "You are playing"}{" "}
              {nameAt(game, other(game.yourSide))}.
            </span>
            <a class="button primary" href={pathTo("games", game.id)}>
              Go to the game
            </a>
          </div>
        ))}
      <SlowTurns />
      {missed.slice(0, 3).map((game) => game.id !== here && <Missed key={game.id} game={game} />)}
      {open.challenges.slice(0, 2).map((listing) => (
        <div key={listing.listingId} class="bar">
          <span>
            <Name player={listing.owner} /> challenges you: {settingsText(listing.settings)}
          </span>
          <button class="primary" onClick={() => acceptListing(listing)}>
            Accept
          </button>
          <button
            onClick={() =>
              void link
                .ask({ case: "decline", value: { listingId: listing.listingId } })
                .catch(complain)
            }
          >
            Decline
          </button>
        </div>
      ))}
      {waits().map(
        ({ id, text }) =>
          text && (
            <Delayed key={id} ms={300}>
              <div class="bar">
                <span class="waiting">{text}</span>
                <button onClick={() => cancel(id)}>Cancel</button>
              </div>
            </Delayed>
          ),
      )}
      {!place().section &&
        open.invitations.slice(-2).map(({ code, settings }) => (
          <div key={code} class="bar">
            <span>Your link is open: {settingsText(settings)}</span>
            <a class="button" href={pathTo("join", code)}>
              Show it
            </a>
          </div>
        ))}
      {over.tournament && over.tournament !== here && (
        <div class="bar">
          <span>The tournament is over.</span>
          <a
            class="button primary"
            href={pathTo("tournaments", over.tournament)}
            onClick={() => (over.tournament = "")}
          >
            See the result
          </a>
        </div>
      )}
      {pause.tournament && (
        <div class="bar">
          <span>The tournament goes on in a moment.</span>
          <button class="primary" onClick={() => getReady(pause.tournament)}>
            Ready now
          </button>
          <button onClick={endPause}>Not yet</button>
        </div>
      )}
    </div>
  );
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="alert">
      {notices.map((notice) => (
        <p key={notice.text}>
          <bdi>{notice.text}</bdi>
          <button class="icon" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            <Icon name="close" />
          </button>
        </p>
      ))}
    </div>
  );
}
