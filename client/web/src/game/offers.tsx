import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { clocks, nameOf } from "../catalog";
import { answerOffer, rematch } from "../model/rematches";
import type { Table } from "../model/table";
import { Dialog } from "../parts/basics";
import { useTicks } from "../parts/hooks";
import { TermsFields, chooseRules, chosenRules, chosenTerms, setup } from "../parts/setup";
import { Action } from "../protocol";
import { clockName } from "../words";
import { changesText, offerText, offerWords } from "../words/calls";
import { t } from "../words/language";

/** Long enough for a hand that was on its way to stop. */
const offerSettlesMs = 1500;

/** Give it the offer's id as its key, so that a tap meant for the last offer cannot answer this one. */
export function OfferAnswers({ table }: { table: Table }): JSX.Element | null {
  const { game } = table;
  const [shownAt] = useState(performance.now());
  const changedAt = game.offer?.newTerms ? shownAt : table.offerChangedAt;
  const isFresh = performance.now() < changedAt + offerSettlesMs;
  useTicks(isFresh, 100);
  const refuse = () => answerOffer(game, false);
  if (game.offer?.by === game.yourSide)
    return game.ending ? <button onClick={refuse}>{t("Withdraw")}</button> : null;
  if (!table.may(Action.ANSWER_OFFER)) return null;
  return (
    <>
      <button class="primary" disabled={isFresh} onClick={() => answerOffer(game, true)}>
        {offerWords(game)[2]}
      </button>
      <button disabled={isFresh} onClick={refuse}>
        {t("Decline")}
      </button>
    </>
  );
}

export function OpenOffer({ table }: { table: Table }): JSX.Element {
  const { game } = table;
  const changes = changesText(game);
  return (
    <div role="status" class="offers">
      {game.offer && table.isOurs && (
        <div key={game.offer.id} class="offer">
          <span class={game.offer.by === game.yourSide ? "waiting" : undefined}>
            {offerText(game)} {changes && <small>{changes}</small>}
          </span>
          <OfferAnswers table={table} />
        </div>
      )}
      {table.answer && (
        <div class="offer">
          <span>{table.answer.text}</span>
        </div>
      )}
    </div>
  );
}

/** For friends: a rematch at another game or clock, without a new link. */
export function ChangeTerms({ table }: { table: Table }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  const { game, rules } = table;
  if (!game.series?.code || !game.settings || !table.may(Action.OFFER_REMATCH)) return null;
  const { clock: lastClock, graceMs, bestOf, start } = game.settings;
  const begin = () => {
    const { baseMs, incrementMs, perMoveMs } = lastClock ?? {};
    const listed = clocks.find((each) => clockName(each) === clockName(lastClock));
    chooseRules(rules);
    setup.update({ clock: listed ?? { baseMs, incrementMs, perMoveMs }, ownClock: !listed });
    setOpen(true);
  };
  const isSameGame = nameOf(chosenRules()) === nameOf(rules);
  const isSame = isSameGame && clockName(setup.value.clock) === clockName(lastClock);
  const offer = () => {
    rematch(game, chosenTerms({ graceMs, bestOf, start: isSameGame ? start : [] }));
    setOpen(false);
  };
  return (
    <>
      <button onClick={begin}>{t("Change game or clock")}</button>
      {isOpen && (
        <Dialog title={t("Change game or clock")} onClose={() => setOpen(false)}>
          <TermsFields withGame />
          <button class="primary" disabled={isSame} onClick={offer}>
            {t("Offer this game")}
          </button>
        </Dialog>
      )}
    </>
  );
}
