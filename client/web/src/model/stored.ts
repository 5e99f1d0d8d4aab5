import { changed } from "./changes";
import { root } from "./place";

/** A value that the browser keeps for this site, or for this tab. */
export class Stored<Value extends object> {
  private readonly key: string;
  private current: Value;

  constructor(
    name: string,
    private readonly usual: Value,
    private readonly area: "localStorage" | "sessionStorage" = "localStorage",
  ) {
    this.key = `inarow:${root.pathname}:${name}`;
    this.current = this.read();
    addEventListener("storage", (event) => {
      if (event.key !== this.key) return;
      this.current = this.read();
      changed();
    });
  }

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    this.current = value;
    try {
      window[this.area].setItem(this.key, JSON.stringify(value));
    } catch {
      // Storage is turned off, so it lasts as long as the page does.
    }
    changed();
  }

  update(part: Partial<Value>): void {
    this.set({ ...this.current, ...part });
  }

  drop(key: keyof Value): void {
    this.set(
      Object.fromEntries(Object.entries(this.current).filter(([each]) => each !== key)) as Value,
    );
  }

  private read(): Value {
    try {
      return {
        ...this.usual,
        ...(JSON.parse(window[this.area].getItem(this.key) ?? "{}") as Value),
      };
    } catch {
      return this.usual;
    }
  }
}
