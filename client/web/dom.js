// Elements are only ever built here, and a string only ever becomes a text node, so whatever users
// have typed stays text.

/** @typedef {Node | string | number | false | null} Child */
/** @typedef {Record<string, string | number | false>} Attributes */

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child !== null);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, `${value}`);
  }
  fill(element, ...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string[]} parts */
export function pathOf(...parts) {
  return `/${parts.map(encodeURIComponent).join("/")}`;
}

/** @param {Child[]} children */
export function note(...children) {
  return html("p", { class: "note" }, ...children);
}

/** @param {string} text */
export function heading(text) {
  document.title = `${text} · inarow`;
  return html("h1", {}, text);
}

/**
 * A table that scrolls sideways where it must.
 * @param {Node[]} columns @param {Node[][]} rows
 */
export function table(columns, rows) {
  return html("div", { class: "sheet" }, html("table", {},
    html("thead", {}, html("tr", {}, ...columns)),
    html("tbody", {}, ...rows.map((cells) => html("tr", {}, ...cells)))));
}

/** @param {Child} content @param {string | false} kind */
export function column(content, kind = false) {
  return html("th", { scope: "col", class: kind }, content);
}

/** @param {Child} content @param {string | false} kind */
export function cell(content, kind = false) {
  return html("td", { class: kind }, content);
}

/** @param {Player} player */
export function playerLink(player) {
  return html("span", { class: "player" },
    html("a", { href: pathOf("players", player.name), dir: "auto" }, player.name),
    player.bot && html("span", { class: "tag" }, "bot"));
}

/** @param {string | null} next @param {Record<string, string>} more */
export function nextPage(next, more = {}) {
  if (next === null) return null;
  const query = new URLSearchParams({ ...more, cursor: next });
  return html("p", { class: "more" }, html("a", { href: `?${query}` }, "Next page"));
}
