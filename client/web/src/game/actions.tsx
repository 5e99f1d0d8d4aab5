import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import { complain } from "../model/notices";
import { pathTo } from "../model/place";
import type { Table } from "../model/table";
import { offerNames } from "../model/tables";
import { findGame } from "../model/waits";
import type { Refusal, Request } from "../net/link";
import { Dialog } from "../parts/basics";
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

export function OpenOffer({ table: { game } }: { table: Table }): JSX.Element {
  const { offer: open, id: gameId, yourSide } = game;
  const name = open && offerNames[open.kind];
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
            {nameAt(game, open.by)} {verb} a {name}.
          </span>
          <button class="primary" onClick={() => answer(true)}>
            Accept the {name}
          </button>
          <button onClick={() => answer(false)}>Decline</button>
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
  if (ending || !isOurs) {
    return (
      <div class="buttons">
        {ending && isOurs && !tournament && !game.offer && (
          <button class="primary" onClick={() => rematch(table)}>
            Rematch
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
