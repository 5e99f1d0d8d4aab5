import type { JSX, RefObject } from "preact";
import { useEffect } from "preact/hooks";

import { t } from "../words/language";
import { IconButton } from "./basics";
import { Toggle } from "./fields";
import { useWindowEvent } from "./hooks";

/** Whether the key is meant for something that is being typed or chosen. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest("input, select, textarea, dialog") !== null;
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
    const box = list.current;
    if (!box) return;
    // It is called at once, and when the list gets its room, as when its tab is opened.
    const sizes = new ResizeObserver(() => {
      const item = box.querySelector<HTMLElement>("[aria-current=true]");
      // Not scrollIntoView, which would move the whole page too.
      if (item) box.scrollTop = item.offsetTop - box.clientHeight / 2;
    });
    sizes.observe(box);
    return () => sizes.disconnect();
  }, [current]);
}

interface Props {
  /** How many moves are on the board, of `count`. */
  ply: number;
  count: number;
  onShow: (ply: number) => void;
}

const labels = {
  first: t("The first move"),
  previous: t("The previous move"),
  next: t("The next move"),
  last: t("The last move"),
};
type Way = keyof typeof labels;

function plyAfter(way: Way, { ply, count }: Props): number {
  return { first: 0, previous: Math.max(ply - 1, 0), next: Math.min(ply + 1, count), last: count }[
    way
  ];
}

export function StepButtons({ ways, ...props }: Props & { ways: Way[] }): JSX.Element {
  const buttons = ways.map((way) => (
    <IconButton
      icon={way}
      label={labels[way]}
      data-stepper
      aria-disabled={plyAfter(way, props) === props.ply}
      onClick={() => props.onShow(plyAfter(way, props))}
    />
  ));
  return <>{buttons}</>;
}

/** The buttons and keys that go back and forth in a line of moves. */
export function Steps(props: Props): JSX.Element {
  const show = (way: Way) => () => props.onShow(plyAfter(way, props));
  useKeys({
    Home: show("first"),
    ArrowLeft: show("previous"),
    ArrowRight: show("next"),
    End: show("last"),
  });
  return (
    <div class="steps">
      <StepButtons {...props} ways={["first", "previous", "next", "last"]} />
      <Toggle label={t("move numbers on the pieces|Numbers")} of="numbers" />
    </div>
  );
}
