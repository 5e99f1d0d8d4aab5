import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

import { link, listen } from "../model/connection";
import type { Table } from "../model/table";
import { tables, watch } from "../model/tables";
import type { Page } from "../net/api";
import type { Lobby } from "../protocol";

export function useRedraw(): () => void {
  const [, count] = useReducer((before: number) => before + 1, 0);
  return () => count(undefined);
}

/** Draws the component again every so often, while `wanted`. */
export function useTicks(wanted: boolean, everyMs: number): void {
  const redraw = useRedraw();
  useEffect(() => {
    if (!wanted) return;
    const timer = setInterval(redraw, everyMs);
    return () => clearInterval(timer);
  }, [wanted, everyMs]);
}

/** A number that rises when `news` changes, but at most once in `everyMs`. */
export function useThrottled(news: unknown, everyMs: number): number {
  const [count, setCount] = useState(0);
  const state = useRef({ news, timer: 0, last: performance.now() }).current;
  useEffect(() => {
    if (news === state.news || state.timer) return;
    state.news = news;
    state.timer = setTimeout(
      () => {
        Object.assign(state, { timer: 0, last: performance.now() });
        setCount((before) => before + 1);
      },
      state.last + everyMs - performance.now(),
    );
  }, [news]);
  return count;
}

/** A number that rises with each connection. */
export function useConnections(): number {
  const [count, setCount] = useState(0);
  useLayoutEffect(() => listen({ welcome: () => setCount((before) => before + 1) }), []);
  return count;
}

export function useTable(id: string): Table | undefined {
  useLayoutEffect(() => watch(id), [id]);
  return tables.get(id);
}

/** For one component of a page at a time. */
export function useLobby(): Lobby | undefined {
  const [lobby, setLobby] = useState<Lobby>();
  useLayoutEffect(() => {
    const follow = () => void link.ask({ case: "followLobby", value: {} });
    const stop = listen({ welcome: follow, lobby: setLobby });
    follow();
    return () => {
      stop();
      void link.ask({ case: "unfollow", value: {} });
    };
  }, []);
  return lobby;
}

export interface Loaded<Value> {
  value?: Value;
  error?: Error;
}

/** It is loaded again when one of `causes` changes, or the connection. The last value stays meanwhile. */
export function useLoaded<Value>(load: () => Promise<Value>, causes: unknown[]): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  const connections = useConnections();
  const loads = useRef({ asked: 0, shown: 0 }).current;
  useEffect(() => {
    const number = ++loads.asked;
    // One that a newer request has overtaken still counts, or a busy server would show nothing.
    const show = (answer: Loaded<Value>) => {
      if (number < loads.shown) return;
      loads.shown = number;
      setLoaded(answer);
    };
    load().then(
      (value) => show({ value }),
      (error: Error) => show({ error }),
    );
  }, [connections, ...causes]);
  return loaded;
}

export interface List<Item> extends Loaded<Item[]> {
  /** Set while there may be more. */
  more?: () => void;
}

/** The first `step` items or so, and as many again for each call of `more`. A page may be empty. */
export function useList<Item>(
  loadPage: (cursor: string) => Promise<Page<Item>>,
  step: number,
  causes: unknown[],
): List<Item> {
  const [wanted, setWanted] = useState(step);
  const mostPages = 40;
  const { value, error } = useLoaded(async () => {
    const all = await loadPage("");
    for (
      let pages = 1;
      all.next && all.items.length < wanted && pages < (mostPages * wanted) / step;
      ++pages
    ) {
      const page = await loadPage(all.next);
      all.items.push(...page.items);
      all.next = page.next;
    }
    return all;
  }, [wanted, ...causes]);
  return {
    value: value?.items,
    error,
    more: value?.next ? () => setWanted(Math.max(wanted, value.items.length) + step) : undefined,
  };
}
