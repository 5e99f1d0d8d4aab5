// Where analyses last when the tab closes. A tree and a file are large, and are stored once. After
// that each step stores only a small record, with the line and the edits since.
import { boardOf } from "../catalog";
import { analysisPath, linkedLine } from "../model/analyses";
import { root as site } from "../model/place";
import { Stored } from "../model/stored";
import { ruleOn } from "../model/study";
import {
  type Branch,
  type Flat,
  type Tree,
  edited,
  flattened,
  shownAt,
  treeOf,
  unflattened,
  wayOf,
} from "../model/tree";
import { randomToken } from "../net/random";
import type { Ruleset } from "../protocol";
import { type Source, type Work, isUnsaved, workOn } from "./work";

export interface Entry extends Omit<Work, "tree" | "roots" | "source">, Omit<Tree, "root"> {
  key: string;
  unixMs: number;
  /** The keys of the first tree, and of any file. */
  parts: string[];
}

/** Of the boards with unsaved changes, and of the others. */
const mostKept = { unsaved: 20, others: 5 };

/** The key of this tab's board. */
let key = "";
/** It outlasts a visit to another page, even in a browser that stores nothing. */
let latest: Work | undefined;
const partKeys = new WeakMap<object, string>();
let database: IDBDatabase | undefined;

function settled<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
}

async function connect(): Promise<void> {
  const request = indexedDB.open(`inarow:${site.pathname}:analyses`);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("boards", { keyPath: "key" });
    request.result.createObjectStore("parts");
  };
  database = await settled(request);
}

/** Throws where storage is turned off. */
function stores(): { boards: IDBObjectStore; parts: IDBObjectStore } {
  if (!database) throw new Error("no storage");
  const transaction = database.transaction(["boards", "parts"], "readwrite");
  return { boards: transaction.objectStore("boards"), parts: transaction.objectStore("parts") };
}

/** In place of this tab's board. It is rejected if the browser does not store it. */
export async function keep(work: Work): Promise<void> {
  const { tree, roots, source, ...rest } = (latest = work);
  const { boards, parts } = stores();
  const owners = source ? [roots[0], source] : [roots[0]];
  const fresh = owners.filter((owner) => !partKeys.has(owner));
  for (const owner of fresh) {
    partKeys.set(owner, randomToken());
    parts.put(owner === source ? source : flattened(roots[0]), partKeys.get(owner));
  }
  const keys = owners.map((owner) => partKeys.get(owner) ?? "");
  const { rules, line, ply } = tree;
  boards.put({ ...rest, rules, line, ply, key, unixMs: Date.now(), parts: keys } satisfies Entry);
  const found = keys.map((part) => parts.getKey(part));
  await new Promise((resolve, reject) => {
    boards.transaction.oncomplete = resolve;
    boards.transaction.onabort = reject;
    // At once, since the tab may be about to close.
    boards.transaction.commit();
  }).catch((error: unknown) => {
    // Or the next step would store a board without its parts, over one that is whole.
    for (const owner of fresh) partKeys.delete(owner);
    throw error;
  });
  // Another tab has cleared it away.
  const lost = owners.filter((_, index) => !found[index]?.result);
  for (const owner of lost) partKeys.delete(owner);
  if (lost.length > 0 && latest === work) await keep(work);
}

// Another tab may have taken this board over, and changed or discarded it.
document.addEventListener(
  "visibilitychange",
  () => void (latest && keep(latest).catch(() => undefined)),
);

/** The latest first. It clears away the oldest boards, and the parts that no board needs. */
export async function keptBoards(): Promise<Entry[]> {
  const { boards, parts } = stores();
  const room = { ...mostKept };
  const all = await settled(boards.getAll() as IDBRequest<Entry[]>);
  all.sort((one, next) => next.unixMs - one.unixMs);
  const kept = all.filter((each) => room[isUnsaved(each) ? "unsaved" : "others"]-- > 0);
  for (const each of all) if (!kept.includes(each)) boards.delete(each.key);
  const needed: IDBValidKey[] = kept.flatMap((each) => each.parts);
  for (const part of await settled(parts.getAllKeys()))
    if (!needed.includes(part)) parts.delete(part);
  return kept;
}

/** The boards besides this tab's own that have unsaved changes. */
export async function earlierBoards(): Promise<Entry[]> {
  return (await keptBoards()).filter((each) => each.key !== key && isUnsaved(each));
}

/** Makes it this tab's board, under a new key, so that two tabs never write over each other. */
export async function resume(entry: Entry): Promise<Work> {
  const { parts } = stores();
  const loaded = await Promise.all(entry.parts.map((part) => settled<unknown>(parts.get(part))));
  const [flat, source] = loaded as [Flat, Source?];
  const roots: Work["roots"] = [unflattened(flat)];
  [roots[0], source].forEach(
    (owner, index) => owner && partKeys.set(owner, entry.parts[index] ?? ""),
  );
  for (const [index, step] of entry.steps.entries())
    roots.push(edited(roots[index] ?? roots[0], step));
  const { rules, line, ply } = entry;
  const tree = { rules, root: roots[entry.done] ?? roots[0], line, ply };
  const work = { ...entry, tree, roots, source };
  key = randomToken();
  // Where there is no room for the copy, the board must still open, so that it can be saved.
  await keep(work).then(
    () => stores().boards.delete(entry.key),
    () => undefined,
  );
  return work;
}

/** Earlier versions kept their boards in the tab's storage, the latest first. */
async function adoptOlderBoards(): Promise<void> {
  type Older = Omit<Tree, "root"> & { branches: Branch[] };
  const older = new Stored("analyses", { trees: [] as Older[] }, "sessionStorage");
  for (const { branches, rules, line, ply } of [...older.value.trees].reverse()) {
    const root = unflattened(flattened({ cell: {}, next: branches, size: 0 }));
    key = randomToken();
    await keep({ ...workOn({ rules, root, line, ply }), saved: root.size > line.length ? -1 : 0 });
  }
  if (older.value.trees.length > 0) older.set({ trees: [] });
}

/** What a link leads to, with the variations and notes that this browser has for its line. */
export async function openAnalysis(search: string, usual: Ruleset): Promise<Work> {
  const query = new URLSearchParams(search);
  const linked = query.has("game") || query.has("moves") ? linkedLine(query) : undefined;
  const { rules, line, ply } = linked ?? { rules: boardOf(usual), line: [], ply: 0 };
  const path = analysisPath(rules, line);
  const fits = (each: Omit<Tree, "root">, origin: string) =>
    !linked || path === analysisPath(each.rules, each.line) || (line.length > 0 && path === origin);
  const stored = async () => {
    if (!database) await connect().then(adoptOlderBoards);
    const entry = (await keptBoards()).find((each) => fits(each, each.origin));
    return entry && resume(entry);
  };
  const known =
    latest && fits(latest.tree, latest.origin) ? latest : await stored().catch(() => undefined);
  if (known && !linked) return known;
  if (known && wayOf(known.tree.root, line).length === line.length)
    return { ...known, tree: shownAt(known.tree, line, ply) };
  await ruleOn(rules, line);
  key = randomToken();
  return (latest = workOn(treeOf(rules, line, ply)));
}
