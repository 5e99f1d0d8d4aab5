// What concerns the person whichever page they are on.
import type { ComponentChildren, JSX, RenderableProps } from "preact";
import { useEffect, useState } from "preact/hooks";

import { DefenceButton } from "../community/defence";
import { acknowledgeWarning, standing } from "../community/standing";
import { link, request } from "../model/connection";
import { endPause, getReady, over, pause } from "../model/entries";
import { opponentOf } from "../model/game";
import { account } from "../model/identity";
import { forgetMissed, missed } from "../model/missed";
import { dismiss, notices } from "../model/notices";
import { pathTo, place } from "../model/place";
import type { Table } from "../model/table";
import { ownGames, tables } from "../model/tables";
import { acceptListing, cancel, open, waits } from "../model/waits";
import type { Game, Listing } from "../protocol";
import { counted, isolated, sentence, settingsText } from "../words";
import { endingText } from "../words/play";
import { IconButton, LinkButton, Name } from "./basics";

/** Most outages and waits are over before anyone need be told. */
export function Delayed({ ms, children }: RenderableProps<{ ms: number }>): JSX.Element | null {
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), ms);
    return () => clearTimeout(timer);
  }, []);
  return due ? <>{children}</> : null;
}

type BarProps = RenderableProps<{ text: ComponentChildren; alarm?: boolean; waiting?: boolean }>;

/** Some news, with the buttons that answer it. */
export function Bar({ text, alarm, waiting, children }: BarProps): JSX.Element {
  return (
    <div class={alarm ? "bar alarm" : "bar"}>
      <span class={waiting ? "waiting" : undefined}>{text}</span>
      {children}
    </div>
  );
}

function Outage(): JSX.Element | null {
  const cause = sentence(link.cause || "the server cannot be reached");
  if (link.state === "stopped") {
    return (
      <Bar alarm text={cause}>
        <button onClick={() => link.dial()}>Connect again</button>
      </Bar>
    );
  }
  if (link.state === "lost") {
    return (
      <Delayed ms={600}>
        <Bar alarm waiting text={`${cause} Reconnecting…`} />
      </Delayed>
    );
  }
  const isLockedOut = !account.name && !account.watchOnly;
  if (!account.refusal || !isLockedOut || place().section === "account") return null;
  return (
    <Bar alarm text={`You are a guest. ${sentence(account.refusal.message)}`}>
      <LinkButton to={pathTo("account")} label="Sign in" />
    </Bar>
  );
}

function GameBar({ text, game }: { text: string; game: Game }): JSX.Element {
  return (
    <Bar text={text}>
      <LinkButton to={pathTo("games", game.id)} label="Go to the game" primary />
    </Bar>
  );
}

/** The first page lists them all, and a game's page leads to the next. */
function SlowTurns(): JSX.Element | null {
  const { section, name } = place();
  const due = ownGames().filter((table) => table.isSlow && table.isOurTurn);
  if (!due[0] || !section || tables.get(name)?.isOurs) return null;
  const text = `It is your turn in ${counted(due.length, "slow game")}.`;
  return <GameBar text={text} game={due[0].game} />;
}

function Playing({ table: { game, isOurTurn } }: { table: Table }): JSX.Element {
  const name = isolated(opponentOf(game)?.name);
  const text = isOurTurn ? `It is your turn against ${name}.` : `You are playing ${name}.`;
  return <GameBar text={text} game={game} />;
}

function Missed({ game }: { game: Game }): JSX.Element {
  const [result = "", cause] = game.ending ? endingText(game, game.ending) : [];
  const news = `Your game against ${isolated(opponentOf(game)?.name)} ended while you were away.`;
  return (
    <Bar text={`${news} ${sentence(result)} ${cause}`}>
      <LinkButton to={pathTo("games", game.id)} label="See it" />
      <button onClick={() => forgetMissed(game.id)}>Dismiss</button>
    </Bar>
  );
}

function Challenged({ listing }: { listing: Listing }): JSX.Element {
  const { owner, settings, listingId } = listing;
  return (
    <Bar text={[<Name player={owner} />, ` challenges you: ${settingsText(settings)}`]}>
      <div class="buttons">
        <button class="primary" onClick={() => acceptListing(listing)}>
          Accept
        </button>
        <button onClick={() => request("decline", { listingId })}>Decline</button>
        <DefenceButton player={owner} />
      </div>
    </Bar>
  );
}

export function Bars(): JSX.Element {
  const { section, name: here } = place();
  const elsewhere = ownGames().filter(({ game, isSlow }) => game.id !== here && !isSlow);
  const waiting = waits().filter(({ text }) => text);
  return (
    <div class="bars" role="status">
      <Outage />
      {standing.warning && (
        <Bar alarm text={`A warning from the moderators: ${isolated(standing.warning)}`}>
          <button onClick={acknowledgeWarning}>I have read it</button>
        </Bar>
      )}
      {elsewhere.slice(0, 3).map((table) => (
        <Playing key={table.game.id} table={table} />
      ))}
      <SlowTurns />
      {missed.slice(0, 3).map((game) => game.id !== here && <Missed key={game.id} game={game} />)}
      {open.challenges.slice(0, 2).map((listing) => (
        <Challenged key={listing.listingId} listing={listing} />
      ))}
      {waiting.map(({ id, text }) => (
        <Delayed key={id} ms={300}>
          <Bar waiting text={text}>
            <button onClick={() => cancel(id)}>Cancel</button>
          </Bar>
        </Delayed>
      ))}
      {!section &&
        open.invitations.slice(-2).map(({ code, settings }) => (
          <Bar key={code} text={`Your link is open: ${settingsText(settings)}`}>
            <LinkButton to={pathTo("join", code)} label="Show it" />
          </Bar>
        ))}
      {over.tournament && over.tournament !== here && (
        <Bar text="The tournament is over.">
          <a
            class="button primary"
            href={pathTo("tournaments", over.tournament)}
            onClick={() => (over.tournament = "")}
          >
            See the result
          </a>
        </Bar>
      )}
      {pause.tournament && (
        <Bar text="The tournament goes on in a moment.">
          <button class="primary" onClick={() => getReady(pause.tournament)}>
            Ready now
          </button>
          <button onClick={endPause}>Not yet</button>
        </Bar>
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
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </p>
      ))}
    </div>
  );
}
