// The one place for news: the header shows the most urgent item, and opens the list of them all.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { usePasswordSuggestion } from "../account/password";
import { Bar } from "../parts/bars";
import { Dialog, Icon } from "../parts/basics";
import { useTicks } from "../parts/hooks";
import { t } from "../words/language";
import { type Item, type Step, allItems } from "./items";

type Dated = Item & { since: number };

/** Those that are due. An outage is first, then the newest of what presses, and then the rest. */
function useItems(): Dated[] {
  const dates = useRef(new Map<string, number>());
  const now = performance.now();
  const all = [...allItems(), ...usePasswordSuggestion()].map((item) => ({
    ...item,
    since: dates.current.get(item.key) ?? now,
  }));
  dates.current = new Map(all.map(({ key, since }) => [key, since]));
  const due = all.filter(({ since, afterMs = 0 }) => since + afterMs <= now);
  useTicks(due.length < all.length, 100);
  const weight = ({ key, tone, since }: Dated) => (key === "outage" ? now + 1 : tone ? since : 0);
  return due.sort((one, next) => weight(next) - weight(one));
}

function StepButton({ step: { label, to, press } }: { step: Step }): JSX.Element {
  const inside = [<Icon name={to ? "next" : "close"} />, <span>{label}</span>];
  return to ? (
    <a class="button step" href={to} onClick={press}>
      {inside}
    </a>
  ) : (
    <button class="step" onClick={press}>
      {inside}
    </button>
  );
}

function Words({ item: { text, detail } }: { item: Item }): JSX.Element {
  return (
    <>
      <bdi>{text}</bdi> {detail && <small>{detail}</small>}
    </>
  );
}

export function Inbox(): JSX.Element {
  const items = useItems();
  const [first] = items;
  const [openedAt, setOpenedAt] = useState(0);
  const close = () => setOpenedAt(0);
  useLayoutEffect(close, [location.pathname, !first]);
  // What comes while the list is open goes to its end, so that no button moves under a finger.
  const arrival = ({ since }: Dated) => Math.max(since, openedAt);
  return (
    <>
      <div class="inbox" role="status">
        {first && (
          <div key={first.key} class={`slot ${first.tone ?? ""}`}>
            <p class={first.waiting ? "waiting" : undefined}>
              <Words item={first} />
            </p>
            <button
              class="count"
              aria-label={t("Inbox: {count}", { count: items.length })}
              onClick={() => setOpenedAt(performance.now())}
            >
              {(items.length > 1 || !first.step) && <b>{items.length}</b>}
            </button>
            {first.step && <StepButton step={first.step} />}
          </div>
        )}
      </div>
      {openedAt > 0 && (
        <Dialog title={t("Inbox")} onClose={close} light>
          {[...items]
            .sort((one, next) => arrival(one) - arrival(next))
            .map((item) => (
              <Bar key={item.key} text={<Words item={item} />} alarm={item.tone === "alarm"}>
                <div class="buttons">
                  {item.step && <StepButton step={item.step} />}
                  {item.answers}
                </div>
              </Bar>
            ))}
        </Dialog>
      )}
    </>
  );
}
