import {
  cell, column, fill, heading, html, nextPage, note, pathOf, playerLink, table,
} from "./dom.js";
import { follow, paged, parameter } from "./follow.js";
import { ratingText, rulesetTitle } from "./words.js";

/** @param {Leaderboard} leaderboard @param {number} firstRank */
function ranking({ entries }, firstRank) {
  if (entries.length === 0) return note("Nobody has finished a public game of this yet.");
  return table(
    [column("#", "rank"), column("Player", "wide"), column("Rating"), column("Won"),
      column("Drawn"), column("Lost")],
    entries.map(({ player, wins, draws, losses }, index) => [
      cell(firstRank + index, "rank"), cell(playerLink(player), "wide"),
      cell(ratingText(player), "strong"), cell(wins), cell(draws), cell(losses)]));
}

/** The best few at whatever was played last. */
export function leaders() {
  const area = html("div");
  follow(area, "/games?size=1", 5000, (/** @type {GameList} */ { games }) => {
    if (games.length === 0) {
      fill(area, html("h2", {}, "Leaders"), note("No public game has finished yet."));
      return false;
    }
    const { ruleset } = games[0];
    const href = pathOf("leaderboards", ruleset.name);
    follow(area, `${href}?size=8`, 5000, (/** @type {Leaderboard} */ leaderboard) => {
      fill(area, html("h2", {}, "Leaders: ", html("a", { href }, rulesetTitle(ruleset))),
        ranking(leaderboard, 1));
    });
    return true;
  });
  return area;
}

/** @param {Element} area @param {string} name */
function followLeaderboard(area, name) {
  const firstRank = Number(parameter("rank")) || 1;
  const route = paged(pathOf("leaderboards", name), 100);
  follow(area, route, 5000, (/** @type {Leaderboard} */ leaderboard) => {
    const { ruleset, entries, next } = leaderboard;
    document.title = `${rulesetTitle(ruleset)} · Leaderboards · inarow`;
    fill(area, ranking(leaderboard, firstRank),
      nextPage(next, { rank: `${firstRank + entries.length}` }),
      note(`${ruleset.description}. A rating with a question mark rests on few games.`));
  });
}

/** @param {Element} area @param {string} name The first ruleset played, if empty. */
export function leaderboardsPage(area, name) {
  const tabs = html("div", { class: "tabs" });
  const sheet = html("div");
  fill(area, html("div", { class: "narrow" }, heading("Leaderboards"), tabs, sheet));
  let chosen = name;
  if (chosen) followLeaderboard(sheet, chosen);
  follow(tabs, "/rulesets", 10000, (/** @type {Page<"rulesets", Ruleset>} */ { rulesets }) => {
    if (!chosen && rulesets.length > 0) {
      chosen = rulesets[0].name;
      history.replaceState(null, "", pathOf("leaderboards", chosen));
      followLeaderboard(sheet, chosen);
    }
    fill(tabs, !chosen && note("No public game has finished yet."), ...rulesets.map((ruleset) =>
      html("a", {
        href: pathOf("leaderboards", ruleset.name),
        "aria-current": ruleset.name === chosen && "page",
      }, rulesetTitle(ruleset))));
  });
}
