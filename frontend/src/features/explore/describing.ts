/** The parts of the figures that Explore describes itself, as the server does those of results. */
import { ACCENT } from "@/components/plot/colors";
import type { Description } from "@/components/plot/described";
import type { Schemas } from "@/lib/client";

type Axis = Schemas["FigureAxis"];

export const PLAIN = { color: ACCENT, marker: "circle", dash: "solid" } as const;
const PLACED = { name: null, class_name: null, style: PLAIN, z: null, hover: null };

type Given<Mark> = Partial<Mark> & { x: number[]; y: number[] };

export function line(given: Given<Schemas["Line"]>): Schemas["Line"] {
  const look = { width: 1.5, opacity: 1, marked: false, filled: false };
  return { ...PLACED, kind: "line", ...look, ...given };
}

export function bars(given: Given<Schemas["Bars"]>): Schemas["Bars"] {
  return { ...PLACED, kind: "bars", width: 0.8, spans: null, ...given };
}

export function points(given: Given<Schemas["Points"]>): Schemas["Points"] {
  const none = { shades: null, labels: null, spans: null, rows: null };
  return { ...PLACED, kind: "points", size: 7, outlined: false, ...none, ...given };
}

export function axis(title: string, given: Partial<Axis> = {}): Axis {
  return {
    ...{ title, scale: "linear", format: "number", reversed: false, side: "usual" },
    ...{ range: null, zero: null, ticks: null, of_classes: false, thinned: false },
    ...given,
  };
}

export function namesAxis(title: string, names: string[]): Axis {
  const ticks = names.map((text, at) => ({ at, text }));
  return axis(title, {
    scale: "category",
    thinned: true,
    ticks,
    range: [-0.5, names.length - 0.5],
  });
}

/** An axis of spectral positions, or else of names, and each feature's place on it. */
export function alongFeatures(
  spectral: Axis | null,
  features: { feature: string; position: number | null }[],
) {
  const names = features.map(({ feature }) => feature);
  return {
    x: spectral ?? namesAxis("Feature", names),
    places: features.map(({ position }, index) => position ?? index),
  };
}

export function described(
  given: Partial<Description> & Pick<Description, "title" | "caption" | "x" | "y" | "marks">,
): Description {
  return {
    ...{ z: null, guides: [], legend: [], legend_title: null, color_scale: null },
    ...{ wide: true, height: null, square: false, controls: [] },
    ...given,
  };
}
