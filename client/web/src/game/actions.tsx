import type { JSX, RenderableProps } from "preact";
import { useState } from "preact/hooks";

import { request } from "../model/connection";
import { pathTo } from "../model/place";
import { rematch } from "../model/rematches";
import type { Table } from "../model/table";
import { ownGames } from "../model/tables";
import { Dialog, LinkButton } from "../parts/basics";
import { Action, OfferKind } from "../protocol";
import { t } from "../words/language";
import type { Coach } from "./coach";

interface Button {
  for: Action;
  label: string;
  press: () => void;
  /** Its column during play. It keeps that whatever comes or goes beside it. */
  column?: number;
  /** What it leads to is there already. */
  done?: boolean;
  busy?: boolean;
}

type Props = RenderableProps<{ table: Table; coach: Coach }>;

/** What the server offers besides moving, and then `children`. Offers and chat have their own boxes. */
export function Actions({ table, coach, children }: Props): JSX.Element {
  const [resigning, setResigning] = useState(false);
  const { game, isOurs } = table;
  const { id: gameId, tournament, ending, series } = game;
  const { busy } = coach;
  const offer = (kind: OfferKind) => () => request("makeOffer", { gameId, kind });
  const resign = () => {
    setResigning(false);
    request("resign", { gameId });
  };
  const sequel = ownGames().find(
    (each) => each !== table && series?.code && each.game.series?.code === series.code,
  );
  const isFree = table.isSlow && isOurs && !table.isOurTurn;
  const next = isFree && (sequel ?? ownGames().find((each) => each.isOurTurn));
  const again = game.score?.goesOn ? t("Play the next game") : t("Rematch");
  const review = busy ? t("Reviewing…") : t("Review");
  // Two buttons share a column only if no game has both, so none ever takes another's place.
  const buttons: Button[] = [
    { for: Action.HINT, label: t("Hint"), column: 1, busy, press: coach.askHint },
    { for: Action.OFFER_DRAW, label: t("Offer a draw"), column: 1, press: offer(OfferKind.DRAW) },
    {
      for: Action.ASK_TAKEBACK,
      label: t("Take back"),
      column: 2,
      press: offer(OfferKind.TAKEBACK),
    },
    {
      for: Action.ABORT,
      label: t("Call off"),
      column: 3,
      press: () => request("abort", { gameId }),
    },
    { for: Action.RESIGN, label: t("Resign"), column: 4, press: () => setResigning(true) },
    { for: Action.OFFER_REMATCH, label: again, done: !!sequel, press: () => rematch(game) },
    { for: Action.REVIEW, label: review, done: !!coach.review, busy, press: coach.askReview },
  ];
  const offered = buttons.filter((button) => table.may(button.for) && !button.done);
  return (
    <div class={ending ? "buttons" : "buttons columns"}>
      {next && <LinkButton to={pathTo("games", next.game.id)} label={t("Next game")} primary />}
      {offered.map((button) => (
        <button
          key={button.for}
          class={button.for === Action.OFFER_REMATCH ? "primary" : undefined}
          style={{ gridArea: button.column && `1 / ${button.column}` }}
          aria-busy={button.busy}
          onClick={button.press}
        >
          {button.label}
        </button>
      ))}
      {children}
      {tournament && (ending || !isOurs) && (
        <LinkButton to={pathTo("tournaments", tournament.id)} label={t("Standings")} />
      )}
      {!tournament && ending && isOurs && <LinkButton to={pathTo()} label={t("New game")} />}
      {resigning && table.may(Action.RESIGN) && (
        <Dialog title={t("Resign this game?")} onClose={() => setResigning(false)}>
          <p class="buttons">
            <button class="danger" onClick={resign}>
              {t("Yes, resign")}
            </button>
            <button onClick={() => setResigning(false)}>{t("Play on")}</button>
          </p>
        </Dialog>
      )}
    </div>
  );
}
