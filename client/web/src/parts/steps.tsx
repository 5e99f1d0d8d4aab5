import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";

import { preferences } from "../model/preferences";
import { Icon } from "./basics";

/** Keys for the whole page, wherever nothing is being typed or chosen. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const isTyping =
        event.target instanceof Element && event.target.closest("input, select, dialog");
      const action = actions[event.key];
      if (isTyping || event.altKey || event.metaKey || !action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** Keeps the current move of a scrolling list in view. */
export function useCurrentInView(list: RefObject<HTMLElement>, current: unknown): void {
  useEffect(() => {
    const item = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    // Not scrollIntoView, which would move the whole page too.
    if (list.current && item)
      list.current.scrollTop = item.offsetTop - list.current.clientHeight / 2;
  }, [current]);
}

interface Props {
  /** How many moves are on the board, of `count`. */
  ply: number;
  count: number;
  onShow: (ply: number) => void;
}

/** The buttons and keys that go back and forth in a line of moves. */
export function Steps({ ply, count, onShow }: Props): JSX.Element {
  const show = (to: number) => () => onShow(Math.max(0, Math.min(to, count)));
  useKeys({ Home: show(0), ArrowLeft: show(ply - 1), ArrowRight: show(ply + 1), End: show(count) });
  const step = (name: "first" | "previous" | "next" | "last", to: number) => (
    <button
      class="icon"
      aria-label={`The ${name} move`}
      aria-disabled={to === ply || to < 0 || to > count}
      onClick={show(to)}
    >
      <Icon name={name} />
    </button>
  );
  const { numbers } = preferences.value;
  return (
    <div class="steps">
      {step("first", 0)}
      {step("previous", ply - 1)}
      {step("next", ply + 1)}
      {step("last", count)}
      <button
        class="slim"
        aria-pressed={numbers}
        onClick={() => preferences.update({ numbers: !numbers })}
      >
        Numbers
      </button>
    </div>
  );
}
