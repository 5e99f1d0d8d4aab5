// An opening's buttons, and its account in the list of moves.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { doubleTapMs } from "../board/board";
import { range } from "../board/pieces";
import { draftOf, offersOf, setDraft } from "../model/draft";
import { beforeOffers, sameCell } from "../model/game";
import type { Table } from "../model/table";
import { sendMove } from "../model/tables";
import { type Analysis_Hint as Hint, Choice, Side, Turn_Step as Step } from "../protocol";
import { cellName, nameAt } from "../words";
import { choiceLabel, chosenText } from "../words/opening";

interface Button {
  text: string;
  note?: string;
  /** What a screen reader says before the text. */
  spoken?: string;
  isMinor?: boolean;
  isHinted?: boolean;
  /** Absent while it cannot be pressed. */
  press?: () => void;
}

function offerButtons(table: Table, wanted: number, hint?: Hint): Button[] {
  const offers = draftOf(table);
  if (hint?.offers.length && !offers?.length)
    return [
      { text: "Mark these offers", isHinted: true, press: () => setDraft(table, hint.offers) },
    ];
  if (!offers) return [{ text: `Offer ${wanted} moves`, press: () => setDraft(table, []) }];
  const marked = offersOf(table).length;
  const send = () => sendMove(table, { choice: Choice.OFFER, offers });
  return [
    marked < wanted
      ? { text: `${marked} of ${wanted} marked` }
      : { text: wanted === 1 ? "Send the offer" : `Send ${wanted} offers`, press: send },
  ];
}

function buttonsOf(table: Table, hint?: Hint): Button[] {
  const { game, rules } = table;
  const { turn } = game;
  if (!turn || !table.isOurTurn) return [];
  if (turn.step === Step.KEEP) {
    return turn.offers.map((cell, index) => ({
      text: `${index + 1}`,
      note: cellName(cell, rules),
      spoken: "Keep offer",
      isHinted: sameCell(hint?.cell, cell),
      press: () => sendMove(table, { cell }),
    }));
  }
  if (draftOf(table) && !turn.mustChoose) {
    const back = { text: "Choose again", isMinor: true, press: () => setDraft(table, undefined) };
    return [back, ...offerButtons(table, turn.offerCount, hint)];
  }
  return turn.choices.flatMap((choice): Button[] => {
    if (choice === Choice.OFFER) return offerButtons(table, turn.offerCount, hint);
    if (choice === Choice.COUNT) {
      return range(turn.mostOffers).map((index) => ({
        text: `${index + 1}`,
        isHinted: hint?.count === index + 1,
        press: () => sendMove(table, { choice, count: index + 1 }),
      }));
    }
    const text = choiceLabel(choice, game);
    const isHinted = hint?.choice === choice;
    return text ? [{ text, isHinted, press: () => sendMove(table, { choice }) }] : [];
  });
}

type Props = { table: Table; hint?: Hint; onPress: () => void };

/** What the player may do at this step, besides tapping the board. */
export function OpeningButtons({ table, hint, onPress }: Props): JSX.Element | null {
  const buttons = buttonsOf(table, hint);
  const hasHint = buttons.some(({ isHinted }) => isHinted);
  const step = buttons.length > 0 ? `${table.game.revision} ${!draftOf(table)} ${hasHint}` : "";
  // The second half of a double tap must not answer the next step.
  const [settled, setSettled] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setSettled(step), doubleTapMs);
    return () => clearTimeout(timer);
  }, [step]);
  if (!step) return null;
  const isReady = settled === step && !table.sent;
  // Up to eight are one row, and more are two.
  const columns = buttons.length > 8 ? Math.ceil(buttons.length / 2) : buttons.length;
  return (
    <div class="options" style={{ "--columns": columns }}>
      {buttons.map(({ text, note, spoken, isMinor, isHinted, press }, index) => (
        <button
          key={index}
          class={isHinted ? "hinted" : isMinor ? undefined : "primary"}
          aria-disabled={!isReady || !press}
          onClick={() => {
            if (!isReady || !press || table.sent) return;
            press();
            onPress();
          }}
        >
          {spoken && <span class="unseen">{spoken}</span>} {text} {note && <small>{note}</small>}
        </button>
      ))}
    </div>
  );
}

type ChosenProps = { table: Table; onShow: (ply: number) => void };

/** What the opening had besides stones. */
export function Chosen({ table: { game, rules, cells }, onShow }: ChosenProps): JSX.Element | null {
  const [choices, offers] = [chosenText(game), game.turn?.offers ?? []];
  if (!choices && offers.length === 0) return null;
  const names = offers.map(
    (cell) => cellName(cell, rules) + (sameCell(cells[beforeOffers], cell) ? " (kept)" : ""),
  );
  const showOffers = () => {
    onShow(beforeOffers);
    scrollTo(0, 0);
  };
  return (
    <div class="chosen">
      <p>
        {nameAt(game, game.turn?.opener ?? Side.A)} opened. {choices}{" "}
        {names.length > 0 && `Offers: ${names.join(", ")}.`}
      </p>
      {names.length > 0 && cells.length > beforeOffers && (
        <button class="slim" onClick={showOffers}>
          Show the offers
        </button>
      )}
    </div>
  );
}
