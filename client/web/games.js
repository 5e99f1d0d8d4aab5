import { badge, board } from "./board.js";
import { fill, heading, html, nextPage, note, pathOf } from "./dom.js";
import { follow, paged, parameter } from "./follow.js";
import { colourless, counted, rulesetTitle, statusText, winnerOf } from "./words.js";

/** @param {Game} game @param {Side} side */
function nameLine(game, side) {
  const winner = winnerOf(game);
  const drawn = game.ending !== null && game.ending.result === "Draw";
  const inFront = side === (game.ending ? winner : game.turn);
  return html("div", { class: inFront ? "name in-front" : "name" },
    !colourless(game) && badge(side),
    html("span", { dir: "auto" }, game[side].name),
    html("b", {}, drawn && "½", winner && Number(side === winner)));
}

/** @param {Game} game */
function gameCard(game) {
  return html("a", { class: "card", href: pathOf("games", game.id), title: statusText(game) },
    board(game, game.moves.length, false),
    nameLine(game, "a"),
    nameLine(game, "b"),
    note(`${rulesetTitle(game.ruleset)} · ${counted(game.moves.length, "move")}`));
}

/**
 * A list of games as small boards that keep up to date.
 * @param {string} route @param {number} periodMs @param {string} whenEmpty
 * @param {(next: string | null) => Node | null} footer
 */
export function gameCards(route, periodMs, whenEmpty, footer = () => null) {
  const area = html("div");
  // A card that has not changed is kept, so that a refresh costs little.
  /** @type {Map<string, Element>} */
  let cards = new Map();
  follow(area, route, periodMs, (/** @type {GameList} */ { games, next }) => {
    cards = new Map(games.map((game) => {
      const key = JSON.stringify(game);
      return [key, cards.get(key) || gameCard(game)];
    }));
    fill(area,
      games.length ? html("div", { class: "cards" }, ...cards.values()) : note(whenEmpty),
      footer(next));
  });
  return area;
}

/** @param {string} href @param {string} text */
export function linkIfMore(href, text) {
  return (/** @type {string | null} */ next) =>
    (next === null ? null : html("p", { class: "more" }, html("a", { href }, text)));
}

/** @param {number} size */
export function someLiveGames(size) {
  return gameCards(`/live-games?size=${size}`, 1500, "No public game is in play.",
    linkIfMore("/live-games", "All games in play"));
}

/** @param {Element} area */
export function liveGamesPage(area) {
  fill(area, heading("Games in play"),
    gameCards(paged("/live-games", 48), 1500, "No public game is in play.", nextPage));
}

/** @param {Element} area */
export function gamesPage(area) {
  const first = parameter("cursor") === "";
  fill(area, heading("Games"),
    first && html("h2", {}, "In play"),
    first && someLiveGames(12),
    html("h2", {}, "Finished"),
    gameCards(paged("/games", 24), 5000, "No public game has finished yet.", nextPage));
}

/** @param {Element} area @param {string} name */
export function playerPage(area, name) {
  fill(area, heading(name), html("h2", {}, "Finished games"),
    gameCards(paged(pathOf("players", name, "games"), 24), 5000, "No public game yet.", nextPage));
}
