// Draws the page that the link names. server/http/pages.cpp knows the same sections.
import { fill, html } from "./dom.js";
import { gamePage } from "./game.js";
import {
  gameCards, gamesPage, linkIfMore, liveGamesPage, playerPage, someLiveGames,
} from "./games.js";
import { leaderboardsPage, leaders } from "./leaderboards.js";
import { tournamentList, tournamentPage, tournamentsPage } from "./tournaments.js";

/** @param {Element} area */
function homePage(area) {
  fill(area,
    html("h2", {}, "In play"),
    someLiveGames(12),
    html("div", { class: "halves" },
      leaders(),
      html("div", {}, html("h2", {}, "Tournaments"),
        tournamentList("/tournaments?size=4", linkIfMore("/tournaments", "All tournaments")))),
    html("h2", {}, "Just finished"),
    gameCards("/games?size=6", 5000, "No public game has finished yet.",
      linkIfMore("/games", "All games")));
}

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch (error) {
    return part;
  }
}

/** @param {Element} area @param {string} section @param {string} name */
function draw(area, section, name) {
  if (section === "games") (name ? gamePage : gamesPage)(area, name);
  else if (section === "tournaments") (name ? tournamentPage : tournamentsPage)(area, name);
  else if (section === "leaderboards") leaderboardsPage(area, name);
  else if (section === "players") (name ? playerPage : leaderboardsPage)(area, name);
  else if (section === "live-games") liveGamesPage(area);
  else homePage(area);
}

const [, section, name = ""] = location.pathname.split("/").map(decoded);
for (const link of document.querySelectorAll("nav a")) {
  if (link.getAttribute("href") === `/${section}`) link.setAttribute("aria-current", "page");
}
draw(document.querySelector("main") || document.body, section, name);
