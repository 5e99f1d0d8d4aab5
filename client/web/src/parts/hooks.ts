import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

import { isBlocked } from "../community/standing";
import { link, listen } from "../model/connection";
import type { Table } from "../model/table";
import { tables, watch } from "../model/tables";
import type { Lobby } from "../protocol";
import { useParameter } from "./parameter";

export function useRedraw(): () => void {
  const [, count] = useReducer((before: number) => before + 1, 0);
  return () => count(undefined);
}

export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  handle: (event: WindowEventMap[Type]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, handle);
    return () => removeEventListener(type, handle);
  });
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
    const isNews = news !== state.news;
    state.news = news;
    if (!isNews || state.timer) return;
    const rise = () => {
      Object.assign(state, { timer: 0, last: performance.now() });
      setCount((before) => before + 1);
    };
    state.timer = setTimeout(rise, state.last + everyMs - performance.now());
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

/** For one component of a page at a time. It leaves out the seeks of blocked players. */
export function useLobby(): Lobby | undefined {
  const [lobby, setLobby] = useState<Lobby>();
  useLayoutEffect(() => {
    const follow = () => void link.ask("followLobby", {});
    const stop = listen({ welcome: follow, lobby: setLobby });
    follow();
    return () => {
      stop();
      void link.ask("unfollow", {});
    };
  }, []);
  return lobby && { ...lobby, seeks: lobby.seeks.filter(({ owner }) => !isBlocked(owner?.name)) };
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

/**
 * The first `size` items, and as many again for each call of `more`. A page may be empty. The
 * link keeps how many are shown, so a page has room for one such list.
 */
export function useList<Reply extends { next: string }, Item>(
  size: number,
  loadPage: (page: { cursor: string; size: number }) => Promise<Reply>,
  itemsOf: (reply: Reply) => Item[],
  causes: unknown[] = [],
): List<Item> {
  const [shown, setShown] = useParameter("shown", "");
  const most = 100 * size;
  const wanted = Math.min(Math.max(parseInt(shown) || 0, size), most);
  const mostPages = (40 * wanted) / size;
  const { value, error } = useLoaded(async () => {
    const items: Item[] = [];
    for (let cursor = "", pages = 1; ; ++pages) {
      const reply = await loadPage({ cursor, size: wanted - items.length });
      items.push(...itemsOf(reply));
      cursor = reply.next;
      if (!cursor || items.length >= wanted || pages >= mostPages) return { items, cursor };
    }
  }, [wanted, ...causes]);
  const more = () => setShown(`${Math.max(wanted, value?.items.length ?? 0) + size}`);
  return { value: value?.items, error, more: value?.cursor && wanted < most ? more : undefined };
}

export interface Attempt {
  /** Does nothing while the last one is on its way. */
  run: (work: () => Promise<unknown>) => void;
  isBusy: boolean;
  /** Why the last one failed. */
  error?: Error;
}

/** For a button whose work takes a while, and may fail. */
export function useAttempt(onDone?: () => void): Attempt {
  const redraw = useRedraw();
  const state = useRef<Omit<Attempt, "run">>({ isBusy: false }).current;
  const update = (isBusy: boolean, error?: Error) => {
    Object.assign(state, { isBusy, error });
    redraw();
  };
  const run = (work: () => Promise<unknown>) => {
    if (state.isBusy) return;
    update(true);
    work().then(
      () => {
        update(false);
        onDone?.();
      },
      (error: Error) => update(false, error),
    );
  };
  return { ...state, run };
}
