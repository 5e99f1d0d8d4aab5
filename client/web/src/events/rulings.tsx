// What the arbiters have decided, for everybody to read.
import type { JSX } from "preact";

import { pathTo } from "../model/place";
import { Ruling_Kind as Kind, Result, type Ruling } from "../protocol";
import { dateText, isolated } from "../words";
import { t } from "../words/language";
import { durationText } from "../words/refusals";

const scores: Partial<Record<Result, string>> = {
  [Result.A]: "1–0",
  [Result.B]: "0–1",
  [Result.DRAW]: "½–½",
};

export function scoreText(result: Result): string {
  return scores[result] ?? "0–0";
}

function rulingText({ kind, round, breakMs, result, ...ruling }: Ruling): string {
  const [name, first, second] = [isolated(ruling.name), isolated(ruling.a), isolated(ruling.b)];
  const texts: Record<Kind, string> = {
    [Kind.UNSPECIFIED]: "",
    [Kind.PAUSE]: t("The tournament is paused."),
    [Kind.RESUME]: t("The tournament goes on."),
    [Kind.BREAK]: breakMs
      ? t("The break between rounds is {duration}.", { duration: durationText(breakMs) })
      : t("There is no break between rounds."),
    [Kind.ADMIT]: t("{name} is admitted.", { name }),
    [Kind.HALF_BYE]: t("{name} has a half-point bye in round {round}.", { name, round }),
    [Kind.REPLAY]: t("{first} v {second} is played again.", { first, second }),
    [Kind.RESULT]: t("{first} v {second} counts as {score}.", {
      first,
      second,
      score: scoreText(result),
    }),
    [Kind.APPOINT]: t("{name} is made an arbiter.", { name }),
    [Kind.DISMISS]: t("{name} is no longer an arbiter.", { name }),
    [Kind.REMOVE]: t("{name} is removed.", { name }),
  };
  return texts[kind];
}

export function Rulings({ rulings }: { rulings: Ruling[] }): JSX.Element | null {
  if (rulings.length === 0) return null;
  return (
    <section class="rulings">
      <h2>{t("Rulings")}</h2>
      <ol class="rows">
        {[...rulings].reverse().map((ruling, index) => (
          <li key={rulings.length - index}>
            <div>
              {ruling.gameId ? (
                <a href={pathTo("games", ruling.gameId)}>{rulingText(ruling)}</a>
              ) : (
                rulingText(ruling)
              )}
              {ruling.note && <q class="written">{ruling.note}</q>}
              <small>
                {t("a ruling|by {name}, {date}", {
                  name: isolated(ruling.by),
                  date: dateText(ruling.unixMs),
                })}
              </small>
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}
