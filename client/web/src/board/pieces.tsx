// What a board and its pieces look like. A cell is one unit square, with 0,0 at the top left.
import type { JSX } from "preact";

import { type Cell, type Ruleset, Side } from "../protocol";
import { type Look, lookOf } from "../words";

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** The transform that puts 0,0 in the middle of that cell. */
export function at({ row = 0, col = 0 }: Cell): string {
  return `translate(${col + 0.5} ${row + 0.5})`;
}

/** Shared by every board of the page. */
export function Shading(): JSX.Element {
  const gradient = (id: string, light: string, dark: string) => (
    <radialGradient id={id} cx="0.35" cy="0.3" r="0.75">
      <stop offset="0" stop-color={light} />
      <stop offset="1" stop-color={dark} />
    </radialGradient>
  );
  return (
    <svg class="unseen" aria-hidden="true">
      {gradient("black", "#5d626b", "#0c0d10")}
      {gradient("white", "#ffffff", "#d3d0c8")}
    </svg>
  );
}

/** Around 0,0. The two sides differ in shape or lightness, never in colour alone. */
export function Piece({ look, side }: { look: Look; side: Side }): JSX.Element {
  const first = side === Side.A;
  if (look === "marks") {
    return first ? (
      <path class="cross" d="M-.25-.25l.5.5M.25-.25l-.5.5" />
    ) : (
      <circle class="nought" r=".27" />
    );
  }
  if (look === "stones")
    return <circle class="stone" r=".46" fill={`url(#${first ? "black" : "white"})`} />;
  return (
    <g class={first ? "disc red" : "disc yellow"}>
      <circle r=".43" />
      {first ? (
        <circle class="emboss" r=".27" />
      ) : (
        <path class="emboss" d="M0-.28L.28 0 0 .28-.28 0z" />
      )}
    </g>
  );
}

export function Token({ rules, side }: { rules: Ruleset; side: Side | undefined }): JSX.Element {
  return (
    <svg class="token" viewBox="-.5 -.5 1 1" aria-hidden="true">
      {side ? <Piece look={lookOf(rules)} side={side} /> : <circle class="undecided" r=".38" />}
    </svg>
  );
}

/** What lies under the pieces. */
export function Surface({ rules }: { rules: Ruleset }): JSX.Element | null {
  const { width, height } = rules;
  const look = lookOf(rules);
  if (look === "discs")
    return <rect class="holes" x=".02" y=".02" width={width - 0.04} height={height - 0.04} />;
  const grid = (xs: number[], ys: number[], inset: number) =>
    xs.map((x) => `M${x} ${inset}V${height - inset}`).join("") +
    ys.map((y) => `M${inset} ${y}H${width - inset}`).join("");
  if (look === "marks") {
    const inset = width <= 5 ? 0.08 : 0;
    const lines = grid(range(width).slice(1), range(height).slice(1), inset);
    return (
      <>
        {!inset && <rect class="rules" width={width} height={height} />}
        <path class="rules" d={lines} />
      </>
    );
  }
  const middles = (count: number) => range(count).map((each) => each + 0.5);
  const lines = grid(middles(width), middles(height), 0.5);
  const corners = [3, width - 4].flatMap((col) => [3, height - 4].map((row) => ({ row, col })));
  const stars = width < 11 || height < 11 ? [] : corners;
  if (width % 2 === 1 && height % 2 === 1)
    stars.push({ row: (height - 1) / 2, col: (width - 1) / 2 });
  return (
    <>
      <path class="rules" d={lines} />
      {stars.map((cell) => (
        <circle key={at(cell)} class="star" transform={at(cell)} r=".1" />
      ))}
    </>
  );
}

/** What discs fall behind. */
export function Frame({ rules: { width, height } }: { rules: Ruleset }): JSX.Element {
  const hole = (x: number, y: number) => `M${x + 0.1} ${y + 0.5}a.4.4 0 00.8 0 .4.4 0 00-.8 0`;
  const holes = range(height).flatMap((y) => range(width).map((x) => hole(x, y)));
  return <path class="frame" d={`M0 0H${width}V${height}H0z${holes.join("")}`} />;
}
