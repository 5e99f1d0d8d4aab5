/** A ping may take this long, and more on a link that is known to be slow. */
const leastPatienceMs = 1800;
const longestRoundTripMs = 8000;

interface Watcher {
  /** `isOverdue` has changed. */
  onChange(): void;
  onDead(): void;
}

/** Tells a dead connection from a slow one, by how long its answers usually take. */
export class Pulse {
  /** An answer is late. The connection is kept for a while yet, since it may only be a hiccup. */
  isOverdue = false;
  heardAt = 0;
  /** The longest of late. */
  private roundTripMs = 0;
  private askedAt?: number;
  private timer = 0;

  constructor(private readonly watcher: Watcher) {}

  get isWaiting(): boolean {
    return this.askedAt !== undefined;
  }

  /** Times something that the server answers at once. */
  measure(): void {
    this.askedAt = performance.now();
  }

  /** The same, and minds if the answer does not come. */
  expect(): void {
    this.measure();
    const patienceMs = Math.max(leastPatienceMs, 1.5 * this.roundTripMs);
    this.timer = setTimeout(() => {
      this.timer = setTimeout(() => this.watcher.onDead(), 1.5 * patienceMs);
      this.isOverdue = true;
      this.watcher.onChange();
    }, patienceMs);
  }

  /** Any message shows that the connection lives. */
  hear(): void {
    this.heardAt = performance.now();
    if (this.askedAt !== undefined) {
      const tookMs = Math.min(this.heardAt - this.askedAt, longestRoundTripMs);
      this.roundTripMs = Math.max(tookMs, 0.7 * this.roundTripMs);
    }
    const { isOverdue } = this;
    this.stop();
    if (isOverdue) this.watcher.onChange();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.askedAt = undefined;
    this.isOverdue = false;
  }
}
