import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { Token } from "../board/pieces";
import { setPlies, sideOfPly } from "../model/game";
import type { Table } from "../model/table";
import { Steps, useCurrentInView } from "../parts/steps";
import type { Analysis_Review as Review } from "../protocol";
import { cellName, colourName } from "../words";
import { t } from "../words/language";
import { signOf } from "./coach";
import { Chosen } from "./opening";

interface Props {
  table: Table;
  /** How many moves are on the board. */
  ply: number;
  onShow: (ply: number) => void;
  review?: Review;
}

export function Moves({ table, ply, onShow, review }: Props): JSX.Element {
  const { game, rules, cells } = table;
  const list = useRef<HTMLOListElement>(null);
  useCurrentInView(list, ply);
  return (
    <section class="moves" aria-label={t("Moves")}>
      <Steps ply={ply} count={cells.length} onShow={onShow} />
      <Chosen table={table} onShow={onShow} />
      <ol ref={list}>
        {cells.map((cell, index) => {
          const sign = signOf(review?.verdicts[index]);
          return (
            <li key={index}>
              <button
                aria-current={index + 1 === ply}
                tabIndex={index + 1 === Math.max(ply, 1) ? 0 : -1}
                onClick={() => onShow(index + 1)}
              >
                <small>{index + 1}.</small>
                <Token rules={rules} side={sideOfPly(index)} />
                <span class="unseen">{colourName(rules, sideOfPly(index))}</span>
                <b>
                  {cellName(cell, rules)}
                  <span class="sign">{sign}</span>
                </b>
                {sign && <span class="unseen">{t("a mistake")}</span>}
                <small>
                  {index < setPlies(game)
                    ? t("a move of a given opening|set")
                    : t("{seconds, number, ::.0} s", {
                        seconds: (game.moves[index]?.timeMs ?? 0) / 1000,
                      })}
                </small>
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
