// The model is plain objects. Whatever changes one says so here, and the page is brought up to date.
const listeners = new Set<() => void>();

export function changed(): void {
  for (const listener of listeners) listener();
}

/** Returns what stops it. */
export function onChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
