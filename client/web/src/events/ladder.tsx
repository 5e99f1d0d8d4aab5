import type { JSX } from "preact";

import { Chart } from "../parts/chart";
import { type Column, DataTable } from "../parts/table";
import type { Tournament_Standing as Standing, Tournament_Version } from "../protocol";
import { dateText, listed, versionText } from "../words";
import { t } from "../words/language";

function ratingOf({ rating, error, games }: Tournament_Version, anchor: boolean): string {
  if (anchor) return `${Math.round(rating)}`;
  return games > 0 ? `${Math.round(rating)} ± ${Math.round(error)}` : t("a rating|none yet");
}

/** Oldest first. */
function versionsOf({ earlier, version }: Standing): Tournament_Version[] {
  return [...earlier, ...(version ? [version] : [])];
}

function Trend({ standing }: { standing: Standing }): JSX.Element | null {
  const ratings = versionsOf(standing)
    .filter(({ games }) => games > 0)
    .map(({ rating }) => Math.round(rating));
  if (ratings.length < 2) return null;
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  // A few points either way are not drawn as a cliff.
  const span = Math.max(high - low, 200);
  return (
    <Chart
      label={t("Ratings by version: {ratings}", { ratings: listed(ratings.map(String)) })}
      heights={ratings.map((rating) => 0.5 + (rating - (low + high) / 2) / span)}
      marked={ratings.map((_, index) => index)}
    />
  );
}

export function Unable({ version }: { version?: Tournament_Version }): JSX.Element | null {
  return version?.unable ? (
    <span class="tag away">{t("a bot’s version|could not start")}</span>
  ) : null;
}

export const ladderColumns: Column<Standing>[] = [
  {
    head: t("Rating"),
    cell: ({ version, anchor }) => <b>{version && ratingOf(version, anchor)}</b>,
  },
  { head: t("Progress"), class: "trend", cell: (standing) => <Trend standing={standing} /> },
];

/** One entrant's versions, the latest first. */
export function Versions({ standing }: { standing: Standing }): JSX.Element | null {
  const versions = versionsOf(standing).reverse();
  const name = (version: Tournament_Version) => (
    <>
      <b>{versionText(version.number)}</b> <bdi>{version.name || t("a bot’s version|unnamed")}</bdi>{" "}
      {version === standing.version && <span class="tag">{t("a bot’s version|latest")}</span>}{" "}
      <Unable version={version} />
      {version.sinceUnixMs > 0 && (
        <div>
          <small>{dateText(version.sinceUnixMs)}</small>
        </div>
      )}
    </>
  );
  const columns: Column<Tournament_Version>[] = [
    { head: t("Version"), class: "wide", cell: name },
    { head: t("Rating"), cell: (version) => ratingOf(version, standing.anchor) },
    { head: t("how many|Games"), cell: ({ games }) => games },
  ];
  return versions[0] ? <DataTable label={t("Versions")} rows={versions} columns={columns} /> : null;
}
