import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import { complain } from "../model/notices";
import { pathTo } from "../model/place";
import type { Table } from "../model/table";
import { offerNames, ownGames } from "../model/tables";
import { findGame } from "../model/waits";
import type { Refusal, Request } from "../net/link";
import { Dialog } from "../parts/basics";
import { useTicks } from "../parts/hooks";
import { Copyable, linkTo } from "../parts/share";
import { ErrorCode, OfferKind, Side } from "../protocol";
import { nameAt, other, playerOf } from "../words";

function act(request: Request): void {
  link.ask(request).catch(complain);
}

function offer({ game }: Table, kind: OfferKind): void {
  act({ case: "makeOffer", value: { gameId: game.id, kind } });
}

/** A table closes when a player leaves, or after some minutes. A new link or challenge then does as well. */
function rematch({ game }: Table): void {
  link
    .ask({ case: "makeOffer", value: { gameId: game.id, kind: OfferKind.REMATCH } })
    .catch((refusal: Refusal) => {
      if (refusal.code !== ErrorCode.OPPONENT_GONE || !game.settings) return complain(refusal);
      const { settings } = game;
      const side = game.yourSide === (game.turn?.opener || Side.A) ? Side.B : Side.A;
      if (game.isPrivate) findGame({ case: "invite", value: { settings, side } });
      else
        findGame({
          case: "seek",
          value: { settings, side, opponent: playerOf(game, other(game.yourSide))?.name },
        });
    });
}

/** Long enough for a hand that was on its way to stop. */
const offerSettlesMs = 1500;

export function OpenOffer({ table }: { table: Table }): JSX.Element {
  const { game } = table;
  const isFresh = performance.now() < table.offerChangedAt + offerSettlesMs;
  useTicks(isFresh, 100);
  const { offer: open, id: gameId, yourSide } = game;
  const name =
    open &&
    (open.kind === OfferKind.REMATCH && table.score.goesOn ? "next game" : offerNames[open.kind]);
  const answer = (accept: boolean) =>
    act({ case: "answerOffer", value: { gameId, offerId: open?.id, accept } });
  const verb = open?.kind === OfferKind.TAKEBACK ? "asks for" : "offers";
  return (
    <div role="status" class="offers">
      {name && open.by === yourSide && <p class="waiting">Waiting for an answer to your {name}…</p>}
      {name && open.by !== yourSide && (
        // A new offer has new buttons, so that a tap meant for the last one cannot answer it.
        <div key={open.id} class="offer">
          <span>
            {nameAt(game, open.by)} {verb} {name === "next game" ? "the" : "a"} {name}.
          </span>
          <button class="primary" disabled={isFresh} onClick={() => answer(true)}>
            Accept the {name}
          </button>
          <button disabled={isFresh} onClick={() => answer(false)}>
            Decline
          </button>
        </div>
      )}
    </div>
  );
}

/** What a player can do besides moving. `children` are the coach's buttons. */
export function Actions({
  table,
  children,
}: {
  table: Table;
  children: ComponentChildren;
}): JSX.Element {
  const [resigning, setResigning] = useState(false);
  const { game, isOurs } = table;
  const { id: gameId, tournament, settings, ending } = game;
  const standings = tournament && (
    <a class="button" href={pathTo("tournaments", tournament.id)}>
      Standings
    </a>
  );
  const sequel = ownGames().find(
    (each) => each !== table && game.series?.code && each.game.series?.code === game.series.code,
  );
  const next =
    table.isSlow && isOurs && !table.isOurTurn
      ? (sequel ?? ownGames().find((each) => each.isOurTurn))
      : undefined;
  const onward = next && (
    <a class="button primary" href={pathTo("games", next.game.id)}>
      Next game
    </a>
  );
  if (ending || !isOurs) {
    return (
      <div class="buttons">
        {onward}
        {ending && isOurs && !tournament && !game.offer && !sequel && (
          <button class="primary" onClick={() => rematch(table)}>
            {table.score.goesOn ? "Play the next game" : "Rematch"}
          </button>
        )}
        {children}
        {standings ||
          (ending && isOurs && (
            <a class="button" href={pathTo()}>
              New game
            </a>
          ))}
      </div>
    );
  }
  const played =
    game.moves.length +
    game.chosen.length -
    (tournament?.openingPlies ?? settings?.start.length ?? 0);
  // For the buttons alone: the server has the last word.
  const isOpener = game.yourSide === (game.turn?.opener || Side.A);
  const hasMoved =
    game.turn?.opening && played > 0
      ? isOpener || game.chosen.length > 0
      : played > (table.isOurTurn ? 1 : 0);
  const resign = () => {
    setResigning(false);
    act({ case: "resign", value: { gameId } });
  };
  return (
    <div class="buttons">
      {onward}
      {children}
      {!settings?.rated && !tournament && (
        <button disabled={!hasMoved} onClick={() => offer(table, OfferKind.TAKEBACK)}>
          Take back
        </button>
      )}
      <button onClick={() => offer(table, OfferKind.DRAW)}>Offer a draw</button>
      {hasMoved || tournament ? (
        <button onClick={() => setResigning(true)}>Resign</button>
      ) : (
        <button onClick={() => act({ case: "abort", value: { gameId } })}>Call off</button>
      )}
      {resigning && (
        <Dialog title="Resign this game?" onClose={() => setResigning(false)}>
          <p class="buttons">
            <button class="danger" onClick={resign}>
              Yes, resign
            </button>
            <button onClick={() => setResigning(false)}>Play on</button>
          </p>
        </Dialog>
      )}
    </div>
  );
}

/** The game's link, and once it is over, its record. */
export function Keepsakes({ table: { game } }: { table: Table }): JSX.Element {
  return (
    <details class="keepsakes">
      <summary>{game.ending ? "Share or save this game" : "Share this game"}</summary>
      <Copyable label="The game’s link" text={linkTo("games", game.id)} />
      {game.ending && (
        <a
          class="button"
          href={pathTo("api", "v1", "games", game.id, "record")}
          download={`inarow-${game.id}.jsonl`}
        >
          Save its record
        </a>
      )}
    </details>
  );
}
