import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** In rem: the gap between cards, how much taller than wide one is, and the least useful width. */
const [gap, caption, narrowest] = [0.7, 5.2, 13];

/** The greatest width at which that many cards fit the room. If they cannot, the page scrolls. */
function cardWidth(count: number, width: number, height: number): number {
  const share = (length: number, parts: number) => (length + gap) / parts - gap;
  let best = share(width, Math.max(2, Math.floor(width / narrowest)));
  for (let columns = 1; columns <= count; ++columns) {
    const rows = Math.ceil(count / columns);
    best = Math.max(best, Math.min(share(width, columns), share(height, rows) - caption));
  }
  return best;
}

/** A list of `count` cards, as large as the rest of the window allows. */
export function Wall({ count, children }: RenderableProps<{ count: number }>): JSX.Element {
  const element = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    const fit = () => {
      if (!element.current) return;
      const page = document.documentElement;
      const rem = parseFloat(getComputedStyle(page).fontSize);
      const { width, top } = element.current.getBoundingClientRect();
      const above = top + scrollY;
      // One that starts far down is scrolled to, and then has the whole window.
      const height = page.clientHeight - (above < 0.4 * page.clientHeight ? above : 0);
      const card = rem * cardWidth(count, width / rem, height / rem);
      element.current.style.setProperty("--card", `${Math.floor(card)}px`);
    };
    fit();
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    observer.observe(document.body);
    addEventListener("resize", fit);
    return () => {
      observer.disconnect();
      removeEventListener("resize", fit);
    };
  }, [count]);
  return (
    <ul ref={element} class="cards wall">
      {children}
    </ul>
  );
}
