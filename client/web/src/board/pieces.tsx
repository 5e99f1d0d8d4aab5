// What a board and its pieces look like. A cell is one unit square, with 0,0 at the top left.
import type { JSX } from "preact";

import { Side } from "../protocol";
import type { Point, Rules } from "../shapes";
import { type Look, lookOf } from "../words";

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** The transform that puts 0,0 in the middle of that cell. */
export function at({ row = 0, col = 0 }: Point): string {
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

export function Token({ rules, side }: { rules: Rules; side: Side | undefined }): JSX.Element {
  return (
    <svg class="token" viewBox="-.5 -.5 1 1" aria-hidden="true">
      {side ? <Piece look={lookOf(rules)} side={side} /> : <circle class="undecided" r=".38" />}
    </svg>
  );
}

/** What lies under the pieces. */
export function Surface({ rules }: { rules: Rules }): JSX.Element | null {
  const { width, height } = rules;
  const look = lookOf(rules);
  if (look === "discs")
    return <rect class="holes" x=".02" y=".02" width={width - 0.04} height={height - 0.04} />;
  if (look === "marks") {
    const inset = width <= 5 ? 0.08 : 0;
    const lines =
      range(width - 1)
        .map((x) => `M${x + 1} ${inset}V${height - inset}`)
        .join("") +
      range(height - 1)
        .map((y) => `M${inset} ${y + 1}H${width - inset}`)
        .join("");
    return (
      <>
        {!inset && <rect class="rules" width={width} height={height} />}
        <path class="rules" d={lines} />
      </>
    );
  }
  const lines =
    range(width)
      .map((x) => `M${x + 0.5} .5V${height - 0.5}`)
      .join("") +
    range(height)
      .map((y) => `M.5 ${y + 0.5}H${width - 0.5}`)
      .join("");
  const stars =
    width < 11 || height < 11
      ? []
      : [
          [3, 3],
          [3, height - 4],
          [width - 4, 3],
          [width - 4, height - 4],
        ];
  if (width % 2 === 1 && height % 2 === 1) stars.push([(width - 1) / 2, (height - 1) / 2]);
  return (
    <>
      <path class="rules" d={lines} />
      {stars.map(([x = 0, y = 0]) => (
        <circle key={`${x} ${y}`} class="star" cx={x + 0.5} cy={y + 0.5} r=".1" />
      ))}
    </>
  );
}

/** What discs fall behind. */
export function Frame({ rules: { width, height } }: { rules: Rules }): JSX.Element {
  const holes = range(width * height)
    .map(
      (cell) =>
        `M${(cell % width) + 0.1} ${Math.floor(cell / width) + 0.5}a.4.4 0 00.8 0 .4.4 0 00-.8 0`,
    )
    .join("");
  return <path class="frame" d={`M0 0H${width}V${height}H0z${holes}`} />;
}
