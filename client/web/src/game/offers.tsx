import type { JSX } from "preact";

import { link, request } from "../model/connection";
import { opponentOf } from "../model/game";
import { complain } from "../model/notices";
import type { Table } from "../model/table";
import { offerNames } from "../model/tables";
import { invite, seek } from "../model/waits";
import { isRefusal } from "../net/link";
import { useTicks } from "../parts/hooks";
import { Action, ErrorCode, type Game, OfferKind, Side } from "../protocol";
import { nameAt } from "../words";

/** A table closes when a player leaves, or after some minutes. A new link or challenge then does as well. */
export function rematch(game: Game): void {
  link.ask("makeOffer", { gameId: game.id, kind: OfferKind.REMATCH }).catch((refusal) => {
    if (!isRefusal(refusal, ErrorCode.OPPONENT_GONE) || !game.settings) return complain(refusal);
    const side = game.yourSide === (game.turn?.opener || Side.A) ? Side.B : Side.A;
    if (game.isPrivate) invite(game.settings, side);
    else seek(game.settings, opponentOf(game), side);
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
    (open.kind === OfferKind.REMATCH && game.score?.goesOn ? "next game" : offerNames[open.kind]);
  const answer = (accept: boolean) => request("answerOffer", { gameId, offerId: open?.id, accept });
  const verb = open?.kind === OfferKind.TAKEBACK ? "asks for" : "offers";
  return (
    <div role="status" class="offers">
      {name && open.by === yourSide && <p class="waiting">Waiting for an answer to your {name}…</p>}
      {name && table.may(Action.ANSWER_OFFER) && (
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
