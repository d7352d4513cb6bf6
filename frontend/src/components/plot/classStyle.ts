import type { Dash } from "plotly.js-dist-min";

import type { Schemas } from "@/lib/client";
import { compareText } from "@/lib/format";

export const ACCENT = "#1a859a";
export const NEUTRAL = "#8a8f98";
/** For whatever went wrong or lies past a limit. */
export const ALERT = "#d55e00";
export const SEQUENTIAL = "Viridis";

// Okabe and Ito's colour-blind-safe set, with olive and grey for its yellow and black, which
// vanish on a light or a dark page.
const COLORS = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#d55e00",
  "#999933",
  "#7f7f7f",
];
export const DISTINCT_COLORS = COLORS.length;
// Eight colours and eleven markers share no factor, so 88 classes get a pair each.
const SYMBOLS = [
  "circle",
  "square",
  "diamond",
  "triangle-up",
  "triangle-down",
  "cross",
  "x",
  "star",
  "pentagon",
  "hourglass",
  "bowtie",
] as const;
const DASHES: Dash[] = ["solid", "dash", "dot", "dashdot", "longdash"];

export interface ClassStyle {
  color: string;
  symbol: (typeof SYMBOLS)[number] | "circle-open";
  dash: Dash;
}

export const UNLABELLED: ClassStyle = { color: NEUTRAL, symbol: "circle-open", dash: "solid" };

function cycle<T>(items: readonly T[], index: number): T {
  return items[index % items.length] as T;
}

export function nthStyle(index: number): ClassStyle {
  return {
    color: cycle(COLORS, index),
    symbol: cycle(SYMBOLS, index),
    dash: cycle(DASHES, Math.floor(index / COLORS.length)),
  };
}

/** A style per class, in natural order. Pass all of a column's values, so that plots agree. */
export function classStyles(names: Iterable<string>): Map<string, ClassStyle> {
  const classes = [...new Set(names)].filter((name) => name !== "").sort(compareText);
  return new Map(classes.map((name, index) => [name, nthStyle(index)]));
}

/** Styles for the classes of a column, the same whichever of its rows an analysis uses. */
export function columnStyles(
  table: Pick<Schemas["ExperimentDetail"], "columns">,
  column: string | null,
  classes: string[],
): Map<string, ClassStyle> {
  if (classes.length === 0) return new Map();
  const values = table.columns.find(({ name }) => name === column)?.values ?? [];
  return classStyles([...classes, ...values.map(({ value }) => value)]);
}
