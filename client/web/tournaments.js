import {
  cell, column, fill, heading, html, nextPage, note, pathOf, playerLink, table,
} from "./dom.js";
import { follow, paged } from "./follow.js";
import { gameCards } from "./games.js";
import { counted, pointsText, rulesetTitle, termsText } from "./words.js";

/** Beyond this many entrants, a column for each would be mostly empty and far too wide. */
const mostColumns = 32;

/** @type {Record<string, string>} */
const formats = {
  match: "Match", "round-robin": "Round robin", gauntlet: "Gauntlet", swiss: "Swiss",
};

/** @type {Record<string, string>} */
const states = { open: "taking entrants", running: "live", stopped: "called off" };

/** @type {Record<string, string>} */
const verdicts = { elo0: "the lower Elo is accepted", elo1: "the higher Elo is accepted" };

/** @param {TournamentSummary} tournament */
function isOver({ state }) {
  return state === "finished" || state === "stopped";
}

/** @param {TournamentSummary} tournament */
function titleOf({ title, format, id }) {
  return title || `${formats[format] || format} ${id}`;
}

/** @param {TournamentSummary} tournament @param {string[]} more */
function facts(tournament, ...more) {
  const { state, format, games_finished: finished, games_planned: planned } = tournament;
  const games = isOver(tournament) ? counted(finished, "game") : `${finished} of ${planned} games`;
  return note(
    html("span", { class: state === "running" ? "tag live" : "tag" }, states[state] || state),
    [formats[format] || format, rulesetTitle(tournament.ruleset), ...more,
      counted(tournament.entrants, "entrant"), ...(planned ? [games] : [])].join(" · "));
}

/** @typedef {Tally & {round: number, opponent: number | null}} Meeting */

/**
 * Each entrant's pairings, as that entrant sees them.
 * @param {Tournament} tournament
 */
function meetingsOf({ standings, pairings }) {
  /** @type {Meeting[][]} */
  const meetings = standings.map(() => []);
  for (const { round, first, second, wins, draws, losses } of pairings) {
    meetings[first].push({ round, opponent: second, wins, draws, losses });
    if (second === null) continue;
    meetings[second].push({ round, opponent: first, wins: losses, draws, losses: wins });
  }
  return meetings;
}

/** @param {Meeting[]} meetings @param {string} opponent @param {string} prefix */
function resultCell(meetings, opponent, prefix = "") {
  const sum = (/** @type {keyof Tally} */ kind) =>
    meetings.reduce((all, one) => all + one[kind], 0);
  const [wins, draws, losses] = [sum("wins"), sum("draws"), sum("losses")];
  if (wins + draws + losses === 0) return cell(meetings.length ? `${prefix}·` : "", "result");
  const outcome = ["behind", "level", "ahead"][Math.sign(wins - losses) + 1];
  return html("td", {
    class: `result ${outcome}`,
    title: `${wins} won, ${draws} drawn, ${losses} lost against ${opponent}`,
  }, `${prefix}${pointsText(wins + draws / 2)}–${pointsText(losses + draws / 2)}`);
}

/**
 * A column for each opponent; in a Swiss, for each round.
 * @param {Tournament} tournament
 */
function resultColumns(tournament) {
  const { standings, format, round } = tournament;
  const meetings = meetingsOf(tournament);
  if (format === "swiss") {
    return Array.from({ length: round }, (_, index) => ({
      label: `Round ${index + 1}`,
      cellOf(/** @type {number} */ place) {
        const met = meetings[place].filter((meeting) => meeting.round === index + 1);
        if (met.length === 0) return cell("", "result");
        const { opponent } = met[0];
        if (opponent === null) return cell("bye", "result");
        return resultCell(met, standings[opponent].player.name, `#${opponent + 1}: `);
      },
    }));
  }
  return standings.slice(0, mostColumns).map(({ player }, opponent) => ({
    label: `${opponent + 1}`,
    cellOf(/** @type {number} */ place) {
      if (place === opponent) return cell("", "result self");
      return resultCell(meetings[place].filter((met) => met.opponent === opponent), player.name);
    },
  }));
}

/** @param {Tournament} tournament */
function crosstable(tournament) {
  if (tournament.standings.length === 0) return note("Nobody has entered yet.");
  const results = tournament.state === "open" ? [] : resultColumns(tournament);
  return table(
    [column("#", "rank"), column("Player", "wide"), column("Points"),
      ...results.map(({ label }) => column(label, "result")),
      column("Won"), column("Drawn"), column("Lost"), column("Tiebreak")],
    tournament.standings.map(({ player, points, wins, draws, losses, tiebreak }, place) => [
      cell(place + 1, "rank"), cell(playerLink(player), "wide"), cell(pointsText(points), "strong"),
      ...results.map(({ cellOf }) => cellOf(place)),
      cell(wins), cell(draws), cell(losses), cell(tiebreak)]));
}

/** @param {Tournament} tournament */
function sprtNote({ sprt }) {
  return sprt && note(`SPRT of ${sprt.name}: LLR ${sprt.llr.toFixed(2)}, bounds `
    + `${sprt.lower.toFixed(2)} and ${sprt.upper.toFixed(2)}; `
    + `${verdicts[sprt.verdict] || "undecided"}.`);
}

/** @param {string} id */
function gamesOf(id) {
  const only = `tournament=${encodeURIComponent(id)}`;
  return [
    html("h2", {}, "In play"),
    gameCards(`/live-games?size=48&${only}`, 1500, "No game is in play."),
    html("h2", {}, "Finished"),
    gameCards(`${paged("/games", 24)}&${only}`, 5000, "No game has finished yet.", nextPage),
  ];
}

/** @param {Element} area @param {string} id */
export function tournamentPage(area, id) {
  const top = html("div");
  const sheet = html("div");
  const games = html("div");
  fill(area, top, sheet, games);
  follow(area, pathOf("tournaments", id), 2000, (/** @type {Tournament} */ tournament) => {
    const { organiser } = tournament;
    fill(top, heading(titleOf(tournament)),
      facts(tournament, termsText(tournament), ...(organiser ? [`by ${organiser}`] : [])));
    // On a phone the table is scrolled sideways, and a new result must not undo that.
    const scrolled = sheet.firstElementChild ? sheet.firstElementChild.scrollLeft : 0;
    const results = crosstable(tournament);
    fill(sheet, results, sprtNote(tournament));
    results.scrollLeft = scrolled;
    if (tournament.state !== "open" && !games.hasChildNodes()) fill(games, ...gamesOf(id));
    return isOver(tournament);
  });
}

/** @param {string} route @param {(next: string | null) => Node | null} footer */
export function tournamentList(route, footer) {
  const area = html("div");
  follow(area, route, 5000, (/** @type {Page<"tournaments", TournamentSummary>} */ list) => {
    fill(area, list.tournaments.length === 0 && note("No tournament has been held yet."),
      ...list.tournaments.map((tournament) =>
        html("a", { class: "card event", href: pathOf("tournaments", tournament.id) },
          html("b", { dir: "auto" }, titleOf(tournament)), facts(tournament))),
      footer(list.next));
  });
  return area;
}

/** @param {Element} area */
export function tournamentsPage(area) {
  fill(area, html("div", { class: "narrow" }, heading("Tournaments"),
    tournamentList(paged("/tournaments", 50), nextPage)));
}
