import type { JSX } from "preact";

interface Props {
  label: string;
  /** From 0 at the bottom to 1 at the top. */
  heights: number[];
  /** Indexes that get a dot. */
  marked?: number[];
  current?: number;
  onPick?: (index: number) => void;
}

/** A line over a shaded area, as wide as there is room for. */
export function Chart({ label, heights, marked = [], current, onPick }: Props): JSX.Element {
  const steps = Math.max(heights.length - 1, 1);
  const x = (index: number) => (100 * index) / steps;
  const point = (index: number) => `${x(index)} ${94 - 88 * (heights[index] ?? 0)}`;
  const line = `M${heights.map((_, index) => point(index)).join("L")}`;
  const pick = (event: JSX.TargetedMouseEvent<SVGSVGElement>) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    onPick?.(Math.round((steps * (event.clientX - left)) / width));
  };
  return (
    <svg
      class="chart"
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      role="img"
      aria-label={label}
      onClick={pick}
    >
      <path class="area" d={`${line}V100H0z`} />
      <path class="middle" d="M0 50H100" />
      {current !== undefined && <path class="cursor" d={`M${x(current)} 0V100`} />}
      <path class="line" d={line} />
      {marked.map((index) => (
        <path key={index} class="dot" d={`M${point(index)}h0.001`} />
      ))}
    </svg>
  );
}
