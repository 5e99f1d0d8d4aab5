// The names of tournaments, and their results.
import { Format, type Tournament, TournamentState, type TournamentSummary } from "../protocol";
import { isolated, pointsText } from "../words";
import { locale, t } from "./language";

/** In the order of the form. */
export const formats = new Map([
  [Format.SWISS, t("a tournament|Swiss")],
  [Format.ARENA, t("a tournament|Arena")],
  [Format.KNOCKOUT, t("a tournament|Knock-out")],
  [Format.ROUND_ROBIN, t("a tournament|Round robin")],
  [Format.MATCH, t("a tournament|Match")],
  [Format.GAUNTLET, t("a tournament|Gauntlet")],
  [Format.LADDER, t("a tournament|Ladder")],
]);

export function titleOf({ settings }: TournamentSummary): string {
  return (
    settings?.title || (formats.get(settings?.format ?? Format.UNSPECIFIED) ?? t("Tournament"))
  );
}

/** With the reader's zone, since a club's members may be in several. */
const startFormat = new Intl.DateTimeFormat(locale, {
  ...{ weekday: "short", day: "numeric", month: "short", year: "numeric" },
  ...{ hour: "numeric", minute: "2-digit", timeZoneName: "short" },
});
const listFormat = new Intl.ListFormat(locale);

export function startText(unixMs: bigint): string {
  return startFormat.format(Number(unixMs));
}

export function namesText(names: string[]): string {
  return listFormat.format(names.map(isolated));
}

/** Empty unless it has been played to its end. */
export function winnersText({ summary, standings }: Tournament): string {
  const names = standings.flatMap(({ rank, player }) => (rank === 1 && player ? player.name : []));
  if (summary?.state !== TournamentState.FINISHED || names.length === 0) return "";
  return names.length > 1
    ? t("{names} share first place", { names: namesText(names) })
    : t("a tournament|{name} wins", { name: isolated(names[0]) });
}

/** Empty too for someone who has no rank in it. */
export function rankText({ summary, standings }: Tournament, name: string): string {
  const { rank: place, points = 0 } = standings.find(({ player }) => player?.name === name) ?? {};
  if (summary?.state !== TournamentState.FINISHED || !place) return "";
  const values = { place, entrants: summary.entrants, score: pointsText(points), points };
  return summary.settings?.format === Format.KNOCKOUT
    ? t("You are number {place} of {entrants}.", values)
    : t(
        "You are number {place} of {entrants}, with {score} {points, plural, one {point} other {points}}.",
        values,
      );
}
