import { NEUTRAL } from "@/components/plot/colors";
import type { Description } from "@/components/plot/described";
import { stylesOf } from "@/components/plot/palette";
import type { Schemas } from "@/lib/client";

import { PLAIN } from "./describing";

type Style = Schemas["Style"];

export interface Series<Item> {
  name: string | null;
  style: Style;
  items: Item[];
}

interface Colouring<Item> {
  series: Series<Item>[];
  /** What explains the colours. */
  key: Partial<Pick<Description, "legend" | "legend_title" | "color_scale">>;
}

// Viridis in even steps, short of its palest yellow, which vanishes as a line on white.
// prettier-ignore
const SCALE = ["#482475", "#453781", "#3e4989", "#375a8c", "#306a8e", "#297a8e", "#23898e", "#1f988b", "#22a884", "#35b779", "#54c568", "#7ad151", "#a5db36", "#d2e21b"];
const MOST_IN_LEGEND = 30;

/** Takes items from each series in turn, so that none is drawn wholly on top of the others. */
export function interleaved<Item>(series: Series<Item>[]) {
  return series
    .flatMap(({ items, ...look }) =>
      items.map((item, index) => ({ ...look, item, turn: index / items.length })),
    )
    .sort((a, b) => a.turn - b.turn);
}

/** Sorts items into series of one colour: one per class, or per step of a quantity's scale. */
export function colouring<Item extends { label: string }>(
  items: Item[],
  column: string | null,
  { label_scale: scale, palette }: Pick<Schemas["Curves"], "label_scale" | "palette">,
): Colouring<Item> {
  const unlabelled = items.filter((item) => item.label === "");
  const labelled = items.filter((item) => item.label !== "");
  const open = { ...PLAIN, color: NEUTRAL, marker: "circle-open" } as const;
  const rest = column === null ? { name: null, style: PLAIN } : { name: "No label", style: open };
  const withRest = (series: Series<Item>[]) =>
    [...series, { ...rest, items: unlabelled }].filter(({ items }) => items.length > 0);

  if (scale) {
    const numbers = Object.values(scale).sort((a, b) => a - b);
    const [low = 0, high = 1] = [numbers[0], numbers.at(-1)];
    const stepOf = (label: string) =>
      Math.round((((scale[label] ?? low) - low) / (high - low)) * (SCALE.length - 1));
    const steps = Map.groupBy(labelled, (item) => stepOf(item.label));
    const series = SCALE.map((color, step) => ({
      name: null,
      style: { ...PLAIN, color },
      items: steps.get(step) ?? [],
    }));
    return {
      series: withRest(series),
      key: { color_scale: { title: column, colors: SCALE, low, high } },
    };
  }
  const classes = Map.groupBy(labelled, (item) => item.label);
  const series = [...(palette ? stylesOf(palette) : [])].map(([name, style]) => ({
    name,
    style,
    items: classes.get(name) ?? [],
  }));
  const drawn = withRest(series);
  const isListed = classes.size > 0 && classes.size <= MOST_IN_LEGEND;
  const legend = isListed ? drawn.flatMap(({ name }) => name ?? []) : [];
  return { series: drawn, key: { legend, legend_title: column } };
}
