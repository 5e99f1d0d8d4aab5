import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { nameOf, rulesNamed } from "../catalog";
import { link } from "../model/connection";
import { account } from "../model/identity";
import { go, pathTo } from "../model/place";
import { isReturning } from "../model/scroll";
import { LinkButton, Name, Note, Title, Trouble } from "../parts/basics";
import { useLoaded } from "../parts/hooks";
import { useParameter } from "../parts/parameter";
import { chosenRules } from "../parts/setup";
import { type Column, DataTable, tallyColumns } from "../parts/table";
import type { Leaderboard_Entry as Entry, Ruleset } from "../protocol";
import { ratingText, rulesTitle } from "../words";
import { locale, rich, t } from "../words/language";

const pageSize = 50;

/** It is 0 for a player who is not on that leaderboard. */
export async function rankOf(name: string, ruleset: Ruleset | undefined): Promise<number> {
  return (await link.ask("getLeaderboard", { ruleset, name, page: { size: 1 } }, "leaderboard"))
    .rank;
}

/** The part of a leaderboard that a player is in, whatever their rank has become. */
export function rankPath(game: string, player: string): string {
  return `${pathTo("leaderboards", game)}?${new URLSearchParams({ player }).toString()}`;
}

/** The page with that number, or else the one that `player` is on. */
async function loadLeaders(game: string, number: string, player: string) {
  const ruleset = rulesNamed(game);
  const playersRank = player ? await rankOf(player, ruleset) : 0;
  const page = /^[1-9]\d{0,6}$/.test(number) ? +number : Math.ceil(playersRank / pageSize) || 1;
  const first = (page - 1) * pageSize + 1;
  const request = { ruleset, name: account.name, page: { cursor: `#${first}`, size: pageSize } };
  return { page, first, player, board: await link.ask("getLeaderboard", request, "leaderboard") };
}

function Leaders({ game }: { game: string }): JSX.Element {
  const [number] = useParameter("page", "");
  const [sought] = useParameter("player", "");
  const { value, error } = useLoaded(
    () => loadLeaders(game, number, sought),
    [number, sought, account.name],
  );
  useEffect(() => {
    if (!isReturning()) document.querySelector(".sought")?.scrollIntoView({ block: "center" });
  }, [value?.player]);
  if (!value) return <Trouble error={error} />;

  const { page, first, board } = value;
  const { entries, rank, next } = board;
  const isOwn = ({ player }: Entry) => player?.name === account.name;
  const columns: Column<Entry>[] = [
    { head: "#", cell: (_, place) => (first + place).toLocaleString(locale) },
    {
      head: t("Player"),
      class: "wide",
      classOf: ({ player }) => (player?.name === value.player ? "wide sought" : "wide"),
      cell: ({ player }) => <Name player={player} unrated />,
    },
    { head: t("Rating"), cell: ({ player }) => <b>{ratingText(player)}</b> },
    ...tallyColumns((entry: Entry) => entry),
  ];
  const pagePath = (to: number) => `${pathTo("leaderboards", game)}?page=${to}`;
  return (
    <>
      {rank > 0 && (
        <p>
          {rich("You are <a>number {rank, number}</a>.", {
            rank,
            a: (inside) => <a href={rankPath(game, account.name)}>{inside}</a>,
          })}
        </p>
      )}
      {entries.length > 0 ? (
        <DataTable label={t("Leaderboard")} rows={entries} columns={columns} isOwn={isOwn} />
      ) : (
        <Note>
          {page > 1
            ? t("The list ends sooner.")
            : t("Nobody has finished a public game of this yet.")}
        </Note>
      )}
      <p class="buttons">
        {page > 2 && <LinkButton to={pagePath(1)} label={t("First page")} />}
        {page > 1 && <LinkButton to={pagePath(page - 1)} label={t("Previous page")} />}
        {next && <LinkButton to={pagePath(page + 1)} label={t("Next page")} />}
      </p>
    </>
  );
}

export function LeaderboardsPage({ name }: { name: string }): JSX.Element {
  const { value, error } = useLoaded(() => link.ask("listRulesets", {}, "rulesetList"), []);
  const played = value?.rulesets.map(nameOf);
  const game = name || (played?.find((each) => each === nameOf(chosenRules())) ?? played?.[0]);
  // Which game comes first depends on the browser, so a link that is shared must name it.
  useEffect(() => void (game && !name && go(pathTo("leaderboards", game), "replace")), [game]);
  return (
    <div class="narrow">
      <Title text={t("Leaderboards")} />
      <Trouble error={error} />
      <ul class="chips">
        {played?.map((each) => (
          <li key={each}>
            <a
              href={pathTo("leaderboards", each)}
              aria-current={each === game ? "page" : undefined}
            >
              {rulesTitle(rulesNamed(each))}
            </a>
          </li>
        ))}
      </ul>
      {name ? (
        <Leaders game={name} />
      ) : (
        played?.length === 0 && <Note>{t("No public game has finished yet.")}</Note>
      )}
      {name && <Note>{t("A rating with a question mark rests on few games.")}</Note>}
    </div>
  );
}
