// A knock-out's meetings, round by round.
import type { JSX } from "preact";

import { range } from "../board/pieces";
import { Name } from "../parts/basics";
import type { Tournament_Pairing as Pairing } from "../protocol";
import { pointsText } from "../words";
import { t } from "../words/language";
import { byeText } from "./crosstable";
import { type Shown, entrantPath } from "./standings";

const lastRounds = [t("a round|Final"), t("Semi-finals"), t("Quarter-finals")];

export function Bracket({ tournament: { pairings, standings }, summary }: Shown): JSX.Element {
  const { rounds = 0, playoffs = 2 } = summary.settings ?? {};
  const last = Math.max(rounds, summary.round);
  const inRound = (number: number) => pairings.filter(({ round }) => round === number);

  const line = (place: number | undefined, met?: Pairing) => {
    const { player, seed } = standings[place ?? -1] ?? {};
    if (!player) return <p class="note">{met ? byeText : "…"}</p>;
    const { wins = 0, draws = 0, losses = 0 } = met?.tally ?? {};
    const points = (place === met?.first ? wins : losses) + draws / 2;
    const isThrough = met?.winner === place;
    const to = entrantPath({ tournamentId: summary.id, name: player.name });
    return (
      <p class={isThrough ? "through" : undefined}>
        <small>{seed}</small> <Name player={player} to={to} unrated />{" "}
        {wins + draws + losses > 0 && <b>{pointsText(points)}</b>}
        {isThrough && <span class="unseen">{t("a knock-out’s meeting|won")}</span>}
      </p>
    );
  };
  /** One that is not paired yet has the winners of the two before it. */
  const meeting = (round: number, index: number) => {
    const met = inRound(round)[index];
    const [first, second] = met
      ? [met.first, met.second]
      : [0, 1].map((half) => inRound(round - 1)[2 * index + half]?.winner);
    return (
      <li key={index}>
        {line(first, met)}
        {line(second, met)}
        {!!met?.playoffs && (
          <small>
            {t("{count, plural, one {# playoff} other {# playoffs}}", { count: met.playoffs })}
          </small>
        )}
      </li>
    );
  };
  return (
    <>
      <div class="bracket" role="group" aria-label={t("Bracket")}>
        {range(last).map((before) => (
          <div key={before}>
            <h2>{lastRounds[last - before - 1] ?? t("Round {number}", { number: before + 1 })}</h2>
            <ol>{range(2 ** (last - before - 1)).map((index) => meeting(before + 1, index))}</ol>
          </div>
        ))}
      </div>
      <p>
        <small>
          {t(
            "{playoffs, plural, =0 {In a tie, the better seed goes through.} one {A tie gets # playoff, and then the better seed goes through.} other {A tie gets up to # playoffs, and then the better seed goes through.}}",
            { playoffs },
          )}
        </small>
      </p>
    </>
  );
}
