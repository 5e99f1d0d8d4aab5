// An opening's buttons, and its account in the list of moves.
import type { JSX } from "preact";

import { range } from "../board/pieces";
import { draftOf, offersOf, setDraft } from "../model/draft";
import { beforeOffers, sameCell } from "../model/game";
import type { Table } from "../model/table";
import { type Analysis_Hint as Hint, Choice, Side, Turn_Step as Step } from "../protocol";
import { cellName, listed, nameAt } from "../words";
import { t } from "../words/language";
import { choiceLabel, chosenText } from "../words/opening";

interface Button {
  text: string;
  note?: string;
  /** What a screen reader says instead. */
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
      { text: t("Mark these offers"), isHinted: true, press: () => setDraft(table, hint.offers) },
    ];
  if (!offers)
    return [
      {
        text: t("Offer {wanted, plural, one {# move} other {# moves}}", { wanted }),
        press: () => setDraft(table, []),
      },
    ];
  const marked = offersOf(table).length;
  const send = () => table.act({ choice: Choice.OFFER, offers });
  return [
    marked < wanted
      ? { text: t("{marked} of {wanted} marked", { marked, wanted }) }
      : {
          text: t("Send {wanted, plural, =1 {the offer} other {# offers}}", { wanted }),
          press: send,
        },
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
      spoken: t("Keep offer {number} {cell}", { number: index + 1, cell: cellName(cell, rules) }),
      isHinted: sameCell(hint?.cell, cell),
      press: () => table.act({ cell }),
    }));
  }
  if (draftOf(table) && !turn.mustChoose) {
    const back = {
      text: t("Choose again"),
      isMinor: true,
      press: () => setDraft(table, undefined),
    };
    return [back, ...offerButtons(table, turn.offerCount, hint)];
  }
  return turn.choices.flatMap((choice): Button[] => {
    if (choice === Choice.OFFER) return offerButtons(table, turn.offerCount, hint);
    if (choice === Choice.COUNT) {
      return range(turn.mostOffers).map((index) => ({
        text: `${index + 1}`,
        isHinted: hint?.count === index + 1,
        press: () => table.act({ choice, count: index + 1 }),
      }));
    }
    const text = choiceLabel(choice, game);
    const isHinted = hint?.choice === choice;
    return text ? [{ text, isHinted, press: () => table.act({ choice }) }] : [];
  });
}

type Props = { table: Table; hint?: Hint; onPress: () => void };

/** What the player may do at this step, besides tapping the board. */
export function OpeningButtons({ table, hint, onPress }: Props): JSX.Element | null {
  const buttons = buttonsOf(table, hint);
  if (buttons.length === 0) return null;
  // Up to eight are one row, and more are two.
  const columns = buttons.length > 8 ? Math.ceil(buttons.length / 2) : buttons.length;
  return (
    <div class="options" style={{ "--columns": columns }}>
      {buttons.map(({ text, note, spoken, isMinor, isHinted, press }, index) => (
        <button
          key={index}
          class={isHinted ? "hinted" : isMinor ? undefined : "primary"}
          aria-label={spoken}
          aria-disabled={!press || table.sent !== undefined}
          onClick={() => {
            if (!press || table.sent) return;
            press();
            onPress();
          }}
        >
          {text} {note && <small>{note}</small>}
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
  const names = offers.map((cell) => {
    const name = cellName(cell, rules);
    return sameCell(cells[beforeOffers], cell) ? t("{name} (kept)", { name }) : name;
  });
  return (
    <div class="chosen">
      <p>
        {t("{name} opened.", { name: nameAt(game, game.turn?.opener ?? Side.A) })} {choices}{" "}
        {names.length > 0 && t("Offers: {cells}.", { cells: listed(names) })}
      </p>
      {names.length > 0 && cells.length > beforeOffers && (
        <button class="slim" onClick={() => onShow(beforeOffers)}>
          {t("Show the offers")}
        </button>
      )}
    </div>
  );
}
