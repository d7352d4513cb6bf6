import { ACCENT, NEUTRAL } from "@/components/plot/colors";
import { stylesOf } from "@/components/plot/palette";
import type { Trace } from "@/components/plot/Plot";
import type { Schemas } from "@/lib/client";

type Style = Schemas["Style"];

export interface Series<Item> extends Style {
  name: string;
  items: Item[];
}

interface Colouring<Item> {
  series: Series<Item>[];
  /** Whether the series are classes, and few enough to list. */
  legend: boolean;
  /** The colour bar of a quantity. */
  key: Trace[];
}

// Viridis in even steps, short of its palest yellow, which vanishes as a line on white.
// prettier-ignore
const SCALE = ["#482475", "#453781", "#3e4989", "#375a8c", "#306a8e", "#297a8e", "#23898e", "#1f988b", "#22a884", "#35b779", "#54c568", "#7ad151", "#a5db36", "#d2e21b"];
const MOST_IN_LEGEND = 30;

/** Takes items from each series in turn, so that none is drawn wholly on top of the others. */
export function interleaved<Item>(series: Series<Item>[]) {
  return series
    .flatMap(({ items, ...style }) =>
      items.map((item, index) => ({ ...style, item, turn: index / items.length })),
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
  const plain = { name: "", color: ACCENT, marker: "circle", dash: "solid" } as const;
  const open = { ...plain, name: "No label", color: NEUTRAL, marker: "circle-open" } as const;
  const rest = column === null ? plain : open;
  const withRest = (series: Series<Item>[]) =>
    [...series, { ...rest, items: unlabelled }].filter(({ items }) => items.length > 0);

  if (scale) {
    const numbers = Object.values(scale).sort((a, b) => a - b);
    const [low = 0, high = 1] = [numbers[0], numbers.at(-1)];
    const stepOf = (label: string) =>
      Math.round((((scale[label] ?? low) - low) / (high - low)) * (SCALE.length - 1));
    const steps = Map.groupBy(labelled, (item) => stepOf(item.label));
    const series = SCALE.map((color, step) => ({ ...plain, color, items: steps.get(step) ?? [] }));
    return { series: withRest(series), legend: false, key: [colourBar(low, high, column ?? "")] };
  }
  const classes = Map.groupBy(labelled, (item) => item.label);
  const series = [...(palette ? stylesOf(palette) : [])].map(([name, style]) => ({
    name,
    ...style,
    items: classes.get(name) ?? [],
  }));
  const legend = classes.size > 0 && classes.size <= MOST_IN_LEGEND;
  return { series: withRest(series), legend, key: [] };
}

function colourBar(low: number, high: number, title: string): Trace {
  return {
    type: "scatter",
    mode: "markers",
    x: [null],
    y: [null],
    showlegend: false,
    marker: {
      color: [low],
      cmin: low,
      cmax: high,
      colorscale: SCALE.map((color, step): [number, string] => [step / (SCALE.length - 1), color]),
      colorbar: { title: { text: title, side: "right" }, thickness: 12, outlinewidth: 0 },
    },
  };
}
