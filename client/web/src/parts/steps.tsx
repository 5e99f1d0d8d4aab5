import type { JSX, RefObject } from "preact";
import { useEffect } from "preact/hooks";

import { t } from "../words/language";
import { IconButton } from "./basics";
import { Toggle } from "./fields";
import { useWindowEvent } from "./hooks";

/** Whether the key is meant for something that is being typed or chosen. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.closest("input, select, dialog") !== null;
}

/** Keys for the whole page. */
export function useKeys(actions: Record<string, () => void>): void {
  useWindowEvent("keydown", (event) => {
    const action = actions[event.key];
    if (isTyping(event) || event.altKey || event.metaKey || !action) return;
    event.preventDefault();
    action();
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
  const step = (name: "first" | "previous" | "next" | "last", label: string, to: number) => (
    <IconButton
      icon={name}
      label={label}
      aria-disabled={to === ply || to < 0 || to > count}
      onClick={show(to)}
    />
  );
  return (
    <div class="steps">
      {step("first", t("The first move"), 0)}
      {step("previous", t("The previous move"), ply - 1)}
      {step("next", t("The next move"), ply + 1)}
      {step("last", t("The last move"), count)}
      <Toggle label={t("move numbers on the pieces|Numbers")} of="numbers" />
    </div>
  );
}
