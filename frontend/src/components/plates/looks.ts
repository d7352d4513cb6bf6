import type { Contents } from "./maps";

/** How one well is drawn. */
export interface WellLook {
  /** Without one, the well is an outline. */
  color?: string;
  text?: string;
  /** By default round. */
  shape?: "square" | "dot";
  mark?: "cross" | "overflow";
  /** A line runs between wells of different regions. */
  region?: string;
  /** Pointing at a well rings all of its kin. */
  kin?: string;
}

const SHAPES: Record<string, WellLook["shape"]> = { blank: "square", empty: "dot" };
const ROLE_COLORS = new Map([
  ["sample", "#84c8d5"],
  ["blank", "#f5cf70"],
  ["empty", "#c9ced3"],
]);

/** The part of a well's look that comes from the map. */
export function mapLook({ role, region, sensor }: Contents): WellLook {
  return { shape: SHAPES[role], region, kin: sensor };
}

/** Pale colours to write on. Neighbours in the list differ in both hue and lightness. */
export function valueColors(variable: string, values: string[]): Map<string, string> {
  if (variable === "role") return ROLE_COLORS;
  const color = (n: number) =>
    `hsl(${Math.round(200 + n * 137.5) % 360}, 62%, ${[74, 86, 80][n % 3]}%)`;
  return new Map([...new Set(values)].map((value, n) => [value, color(n)]));
}

export interface Scale {
  low: number;
  high: number;
  /** As #rrggbb, evenly spaced. */
  colors: string[];
}

export const VIRIDIS = ["#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"];
export const BLUE_TO_RED = ["#2166ac", "#92c5de", "#f0f0f0", "#f4a582", "#b2182b"];

export function colorOn({ low, high, colors }: Scale, value: number): string {
  const share = high > low ? Math.min(Math.max((value - low) / (high - low), 0), 1) : 0.5;
  const place = share * (colors.length - 1);
  const channel = (start: number) => {
    const at = (step: number) => parseInt(colors[step]!.slice(start, start + 2), 16);
    const [from, to] = [at(Math.floor(place)), at(Math.ceil(place))];
    return Math.round(from + (to - from) * (place % 1));
  };
  return `rgb(${channel(1)}, ${channel(3)}, ${channel(5)})`;
}
