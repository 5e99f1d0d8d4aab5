import type { JSX } from "preact";

interface Props {
  label: string;
  /** From 0 at the bottom to 1 at the top. Where one is missing, the line has a gap. */
  heights: (number | undefined)[];
  /** Indexes whose height is an estimate. The line to and from them is dashed, and has no area. */
  guessed?: number[];
  /** Indexes that get a dot. */
  marked?: number[];
  current?: number;
  onPick?: (index: number) => void;
}

/** The stretches of indexes that all pass the test. */
function runsOf(count: number, passes: (index: number) => boolean): number[][] {
  const runs: number[][] = [[]];
  for (let index = 0; index < count; ++index) {
    if (passes(index)) runs[runs.length - 1]?.push(index);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

/** A line over a shaded area, as wide as there is room for. */
export function Chart({ label, heights, current, onPick, ...indexes }: Props): JSX.Element {
  const { guessed = [], marked = [] } = indexes;
  const steps = Math.max(heights.length - 1, 1);
  const x = (index: number) => (100 * index) / steps;
  const point = (index: number) => `${x(index)} ${94 - 88 * (heights[index] ?? 0.5)}`;
  const isKnown = (index: number) => heights[index] !== undefined;
  const isSure = (index: number) => isKnown(index) && !guessed.includes(index);
  const line = (run: number[]) => `M${run.map(point).join("L")}h0.001`;
  const area = (run: number[]) => `${line(run)}V100H${x(run[0] ?? 0)}z`;
  const sure = runsOf(heights.length, isSure);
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
      <path class="area" d={sure.map(area).join("")} />
      <path class="middle" d="M0 50H100" />
      {current !== undefined && <path class="cursor" d={`M${x(current)} 0V100`} />}
      {guessed.length > 0 && (
        <path class="line guessed" d={runsOf(heights.length, isKnown).map(line).join("")} />
      )}
      <path class="line" d={sure.map(line).join("")} />
      {marked.map((index) => (
        <path key={index} class="dot" d={`M${point(index)}h0.001`} />
      ))}
    </svg>
  );
}
