// Whether a screen fits its window.

/** Runs in a page. What is cut, spills or covers the board, and which of `wanted` is out of view. */
export function misfits(wanted) {
  const found = new Set();
  const dialog = document.querySelector("dialog[open]");
  const root = dialog ?? document.body;
  // People's own words and lines of moves may end in an ellipsis. The inbox's list has each detail.
  const mayBeCut = ".me bdi, .glimpse, .lines li small, .slot small, svg, option, noscript";
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".unseen") &&
    getComputedStyle(element).clipPath === "none";
  const linesOf = (node, start = 0, end = node.length) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > 0);
  };

  function checkText(node) {
    const lines = linesOf(node);
    const half = parseFloat(getComputedStyle(node.parentElement).fontSize) / 2;
    let scrollsDown = false;
    for (let box = node.parentElement; box !== root.parentElement; box = box.parentElement) {
      const { display, overflowY } = getComputedStyle(box);
      if (box.matches(".scrolls")) break;
      if (display === "inline" || display === "contents") continue;
      scrollsDown ||= overflowY === "auto";
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const spills = (line) => {
        const middle = (line.top + line.bottom) / 2;
        const isTooTall = middle - half < top - 2 || middle + half > bottom + 2;
        return line.left < left - 1 || line.right > right + 1 || (isTooTall && !scrollsDown);
      };
      if (lines.some(spills))
        return found.add(`“${node.data}” spills out of ${box.localName}.${box.className}`);
    }
    if (lines.length < 2 || node.parentElement.closest("code")) return;
    for (const { 0: word, index } of node.data.matchAll(/[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Hang}]+/gu)) {
      const parts = linesOf(node, index, index + word.length);
      if (parts.at(-1)?.top > parts[0]?.top + half) found.add(`“${word}” is broken in two`);
    }
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode());) {
    const parent = node.parentElement;
    if (node.data.trim() && !parent.closest(mayBeCut) && isShown(parent)) checkText(node);
  }

  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of [...root.querySelectorAll("select, [placeholder]")].filter(isShown)) {
    const { fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(field);
    const size = field.placeholder ? getComputedStyle(field, "::placeholder").fontSize : fontSize;
    const text = field.selectedOptions?.[0]?.text ?? field.placeholder ?? "";
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    ruler.font = `${size} ${fontFamily}`;
    if (ruler.measureText(text).width > room + 1) found.add(`“${text}” is cut in its field`);
  }

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) found.add(`the page is ${scrollWidth} px wide`);

  const inView = [!dialog && ".board", wanted].filter(Boolean).join();
  for (const element of inView ? root.querySelectorAll(inView) : []) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const spots = (from, size) => [...Array(9).keys()].map((n) => from + 4 + (n * (size - 8)) / 8);
    const isClear = spots(left, width).every((x) =>
      spots(top, height).every((y) => element.contains(document.elementFromPoint(x, y))),
    );
    if (!isClear)
      found.add(`${element.localName}.${element.className} is covered or out of the window`);
  }
  return [...found];
}
