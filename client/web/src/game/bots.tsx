// What a match's folder knows of its programs: their scores and comments, and why one forfeited.
import type { JSX } from "preact";

import { beforeOffers, sideOfPly, unjudgedPlies } from "../model/game";
import { Chart } from "../parts/chart";
import { type Game, type Game_Fault, Side } from "../protocol";
import { nameAt } from "../words";
import { locale, t } from "../words/language";

/**
 * By ply, with a score of 0 in the middle. The scale is set by the player's median score and
 * flattens towards its ends, so that a huge score for a won game hides no others.
 */
function heightsOf(game: Game, side: Side): (number | undefined)[] {
  // In an opening, a stone's colour does not say who chose it.
  const unclear = Math.max(unjudgedPlies(game), game.offers.length > 0 ? beforeOffers + 1 : 0);
  const own = game.notes.filter(({ ply }) => ply > unclear && sideOfPly(ply - 1) === side);
  const sizes = own.flatMap(({ score }) => (score ? Math.abs(score) : [])).sort((a, b) => a - b);
  const median = sizes[(sizes.length - 1) >> 1] ?? 1;
  const heights = Array<number | undefined>(game.moves.length + 1).fill(undefined);
  for (const { ply, score } of own) {
    if (score === undefined) continue;
    const [before, height] = [heights[ply - 2], 0.5 + Math.atan2(score, median) / Math.PI];
    heights[ply] = height;
    if (before !== undefined) heights[ply - 1] = (before + height) / 2;
  }
  return heights;
}

function scoreText(score: number): string {
  const notation = Math.abs(Math.log10(Math.abs(score) || 1)) < 10 ? "standard" : "scientific";
  return score.toLocaleString(locale, { notation, maximumSignificantDigits: 10 });
}

type Props = { game: Game; ply: number; onShow: (ply: number) => void };

export function BotNotes({ game, ply, onShow }: Props): JSX.Element {
  const { score, comment } = game.notes.find((note) => note.ply === ply) ?? {};
  return (
    <div class="bots">
      {[Side.A, Side.B].map((side) => {
        const heights = heightsOf(game, side);
        if (heights.every((height) => height === undefined)) return null;
        const label = t("{name}’s scores, on its own scale", { name: nameAt(game, side) });
        return (
          <div key={side}>
            <Chart label={label} heights={heights} current={ply} onPick={onShow} />
            <small aria-hidden>{label}</small>
          </div>
        );
      })}
      <p role="status" tabIndex={0}>
        {score !== undefined && <b>{t("Score: {score}", { score: scoreText(score) })} </b>}
        <bdi>{comment}</bdi>
      </p>
    </div>
  );
}

export function Fault({ fault: { cause, errors } }: { fault: Game_Fault }): JSX.Element {
  return (
    <div class="bots">
      <b>{t("Why it forfeited")}</b>
      <p lang="en">{cause}</p>
      {errors && <b>{t("The end of its standard error")}</b>}
      {errors && <pre>{errors}</pre>}
      <small>{t("Only a browser on this computer is shown this.")}</small>
    </div>
  );
}
