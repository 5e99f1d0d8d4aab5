import { badge, board } from "./board.js";
import { fill, heading, html, note, pathOf, playerLink, svg } from "./dom.js";
import { follow, parameter } from "./follow.js";
import {
  cellName, clockText, colourless, dateText, ratingText, rulesetTitle, sideAfter, statusText,
  termsText, winnerOf,
} from "./words.js";

/** @type {Side[]} */
const sides = ["a", "b"];

/** @type {{key: string, label: string, shape: string, to: (ply: number) => number}[]} */
const steps = [
  { key: "Home", label: "Start", shape: "M2 1v10M10 1L5 6l5 5", to: () => 0 },
  { key: "ArrowLeft", label: "Back", shape: "M8 1L3 6l5 5", to: (ply) => ply - 1 },
  { key: "ArrowRight", label: "Forward", shape: "M4 1l5 5-5 5", to: (ply) => ply + 1 },
  { key: "End", label: "Latest", shape: "M10 1v10M2 1l5 5-5 5", to: () => Infinity },
];

/** @param {Game} game @param {Side} side */
function ratingOf(game, side) {
  const { rating } = game[side];
  const after = game.ending && game.ending.ratings_after;
  const change = after && rating !== null ? Math.round(after[side]) - Math.round(rating) : 0;
  return html("span", { class: "rating" }, ratingText(game[side]),
    change !== 0 && ` ${change > 0 ? "+" : "−"}${Math.abs(change)}`);
}

/** @param {Game} game */
function about(game) {
  const title = heading(rulesetTitle(game.ruleset));
  document.title = `${game.a.name} – ${game.b.name} · ${document.title}`;
  return [title, note(
    !game.ending && html("span", { class: "tag live" }, "live"),
    termsText(game),
    game.opening && ` · ${game[game.opening.opener].name} opened`,
    game.private && " · private",
    game.ending && ` · ${dateText(game.ending.ended_unix_ms)}`,
    game.tournament !== null && " · ",
    game.tournament !== null
      && html("a", { href: pathOf("tournaments", game.tournament) }, "tournament"))];
}

/** One game, in play or finished. It shows the latest position until the viewer steps back. */
class GameView {
  /** @param {Element} area @param {FullGame} game */
  constructor(area, game) {
    this.game = game;
    /** The number of moves that the viewer wants to see. */
    this.wanted = /^\d+$/.test(parameter("move")) ? Number(parameter("move")) : Infinity;
    /** When the turn in progress began, on this browser's clock. */
    this.turnStart = 0;
    this.about = html("div", { class: "about" });
    this.board = html("div", { class: "stage" });
    this.seats = html("div", { class: "seats" });
    this.clocks = { a: html("span", { class: "clock" }), b: html("span", { class: "clock" }) };
    this.status = html("p", { class: "status", "aria-live": "polite" });
    this.moves = html("div", { class: "moves" });
    this.buttons = steps.map(({ label, shape, to }) => {
      const button = html("button", { "aria-label": label, title: label },
        svg("svg", { viewBox: "0 0 12 12" }, svg("path", { d: shape })));
      button.addEventListener("click", () => this.go(to(this.ply())));
      return button;
    });
    document.addEventListener("keydown", (event) => this.onKey(event));
    fill(area, html("div", { class: "game" }, this.about, this.board, this.seats,
      html("div", { class: "steps" }, ...this.buttons), this.status, this.moves));
    this.show(game, game.clocks ? game.clocks.turn_ms : 0);
    setInterval(() => this.drawClocks(), 100);
  }

  /** @param {FullGame} game */
  update(game) {
    // This turn began since the last look, which is a closer bound than the server's estimate.
    if (game.revision !== this.game.revision || game.ending) this.show(game, 0);
  }

  /** @param {FullGame} game @param {number} turnMs */
  show(game, turnMs) {
    this.game = game;
    // An estimate that would have lost the game includes an outage, which costs no player time.
    const plausible = game.turn !== null && turnMs < this.timeOf(game.turn);
    this.turnStart = performance.now() - (plausible ? turnMs : 0);
    fill(this.about, ...about(game));
    this.draw();
  }

  ply() {
    return Math.min(this.wanted, this.game.moves.length);
  }

  /** @param {Side} side */
  timeOf(side) {
    const { clocks } = this.game;
    return clocks ? clocks[side === "a" ? "a_ms" : "b_ms"] : 0;
  }

  /** @param {number} ply */
  go(ply) {
    const latest = ply >= this.game.moves.length;
    this.wanted = latest ? Infinity : Math.max(ply, 0);
    this.draw();
    history.replaceState(null, "", latest ? location.pathname : `?move=${this.wanted}`);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const step = steps.find(({ key }) => key === event.key);
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.go(step.to(this.ply()));
  }

  draw() {
    const { game } = this;
    const ply = this.ply();
    const latest = ply === game.moves.length;
    const inFront = game.ending ? winnerOf(game) : game.turn;
    fill(this.board, board(game, ply, true, game.forbidden[ply]));
    fill(this.seats, ...sides.map((side) =>
      html("div", { class: `seat ${side}${side === inFront ? " in-front" : ""}` },
        !colourless(game) && badge(side), html("div", {}, playerLink(game[side]), ratingOf(game, side)),
        game.clocks && this.clocks[side])));
    fill(this.status, latest ? statusText(game) : `Move ${ply} of ${game.moves.length}`);
    steps.forEach(({ to }, index) => {
      const stuck = to(ply) > ply ? latest : ply === 0;
      this.buttons[index].setAttribute("aria-disabled", `${stuck}`);
    });
    this.drawMoves();
    this.drawClocks();
  }

  drawMoves() {
    const { moves, ruleset, times_ms: times } = this.game;
    const buttons = moves.map((cell, index) => {
      const button = html("button", {
        class: sideAfter(index),
        tabindex: -1,
        title: `Move ${index + 1}, ${(times[index] / 1000).toFixed(1)} s`,
        "aria-current": index + 1 === this.ply() && "step",
      }, cellName(cell, ruleset));
      button.addEventListener("click", () => this.go(index + 1));
      return button;
    });
    fill(this.moves, ...buttons);
    // scrollIntoView would move the whole page, and the board out of sight.
    const current = buttons[this.ply() - 1];
    this.moves.scrollTop = current ? current.offsetTop - this.moves.clientHeight / 2 : 0;
  }

  drawClocks() {
    const { clocks, turn } = this.game;
    for (const side of sides) {
      const running = clocks !== null && clocks.running && side === turn;
      const spent = running ? performance.now() - this.turnStart : 0;
      const text = clockText(Math.max(this.timeOf(side) - spent, 0));
      if (this.clocks[side].textContent !== text) fill(this.clocks[side], text);
    }
  }
}

/** @param {Element} area @param {string} id */
export function gamePage(area, id) {
  /** @type {GameView | null} */
  let view = null;
  follow(area, pathOf("games", id), 500, (/** @type {FullGame} */ game) => {
    if (view) view.update(game);
    else view = new GameView(area, game);
    return game.ending !== null;
  });
}
