import type { Schemas } from "@/lib/client";

export type Vector = [number, number, number];

/** Where the viewer stands, in degrees. */
export interface Angles {
  turn: number;
  tilt: number;
}

const OUTLINE_POINTS = 72;

/** A class's ellipse on axes `i` and `j`: a circle mapped by the Cholesky factor of its covariance. */
export function ellipseOutline(
  { mean, covariance, radius }: Schemas["Ellipse"],
  i: number,
  j: number,
) {
  const at = (row: number, column: number) => covariance[row]?.[column] ?? 0;
  const a = Math.sqrt(at(i, i));
  const b = a > 0 ? at(i, j) / a : 0;
  const c = Math.sqrt(Math.max(0, at(j, j) - b * b));
  const angles = Array.from(
    { length: OUTLINE_POINTS + 1 },
    (_, n) => (2 * Math.PI * n) / OUTLINE_POINTS,
  );
  return {
    x: angles.map((t) => (mean[i] ?? 0) + radius * a * Math.cos(t)),
    y: angles.map((t) => (mean[j] ?? 0) + radius * (b * Math.cos(t) + c * Math.sin(t))),
  };
}

/** A point as seen from afar, with the third axis upright. */
export function project([x, y, z]: Vector, { turn, tilt }: Angles): [number, number] {
  const [t, e] = [(turn * Math.PI) / 180, (tilt * Math.PI) / 180];
  const depth = x * Math.sin(t) + y * Math.cos(t);
  return [x * Math.cos(t) - y * Math.sin(t), z * Math.cos(e) + depth * Math.sin(e)];
}

export function extent(values: number[]): [number, number] {
  return values.reduce<[number, number]>(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity],
  );
}

/** An offset within ±0.25 that spreads neighbours evenly, and is the same at every visit. */
export function jitter(index: number): number {
  return (((index * 0.618034) % 1) - 0.5) / 2;
}
