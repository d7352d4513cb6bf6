import { NEUTRAL } from "@/components/plot/colors";
import type { Figure, Trace } from "@/components/plot/Plot";
import type { Schemas } from "@/lib/client";
import { range } from "@/lib/ticks";

import { colouring } from "./colouring";
import { featureAxis } from "./featureAxis";

type HeatMap = Schemas["HeatMap"];

const DIVERGING: [number, string][] = [
  [0, "#2166ac"],
  [0.25, "#92c5de"],
  [0.5, "#f7f7f7"],
  [0.75, "#f4a582"],
  [1, "#b2182b"],
];
// Where colours repeat, lines differ by their dashes and the stripe by these.
const PATTERNS: Record<string, "|" | "." | "/" | "x"> = {
  dash: "|",
  dot: ".",
  dashdot: "/",
  longdash: "x",
};
const MOST_TICKS = 48;
const HIDDEN = { visible: false, fixedrange: true };

/** From the left: the rows' dendrogram, a stripe of their labels, and the map under its own. */
export function heatMapFigure(data: HeatMap, label: string | null): Figure {
  const rows = data.rows.map((row, position) => ({ ...row, position }));
  const names = rows.map(({ sample, rows }) =>
    rows.length > 1
      ? `${sample} (mean of ${rows.length})`
      : `${sample} (row ${Number(rows[0]) + 1})`,
  );
  const { series, legend, key } = colouring(label === null ? [] : rows, label, data);
  const stripe = series.map(({ name, color, dash, items }): Trace => ({
    type: "bar",
    orientation: "h",
    xaxis: "x3",
    name,
    x: items.map(() => 1),
    y: items.map((row) => row.position),
    width: 1,
    marker: {
      color,
      line: { width: 0 },
      pattern: {
        shape: PATTERNS[dash],
        fillmode: "overlay",
        fgopacity: 1,
        fgcolor: "#fff",
        size: 5,
      },
    },
    hovertext: items.map((row) => `${names[row.position]}\n${row.label}`),
    hoverinfo: "text",
  }));
  const limit = colourLimit(data);
  const unit = data.scaling === "autoscale" ? "SD from the mean" : "Difference from the mean";
  const map: Trace = {
    type: "heatmap",
    x: data.positions ?? range(data.columns.length),
    y: range(rows.length),
    z: rows.map((row) => row.values),
    hovertext: names.map((name) => data.columns.map((feature) => `${name}\n${feature}`)),
    hovertemplate: "%{hovertext}: %{z:.3g}<extra></extra>",
    zmin: -limit,
    zmax: limit,
    colorscale: DIVERGING,
    colorbar: { ...BAR, y: 0, yanchor: "bottom", title: { text: unit, side: "right" } },
  };
  const keys = key.map(
    (trace) =>
      ({
        ...trace,
        ...("marker" in trace && {
          marker: {
            ...trace.marker,
            colorbar: { ...BAR, y: 1, yanchor: "top", title: { text: label, side: "right" } },
          },
        }),
      }) as Trace,
  );

  const axis = featureAxis(data);
  const top = data.column_tree.length > 0 ? 0.88 : 1;
  const namesFit = rows.length <= MOST_TICKS;
  return {
    traces: [
      map,
      ...stripe,
      ...keys,
      { ...tree(data.row_tree, "heights", "positions"), xaxis: "x2" },
      { ...tree(data.column_tree, "positions", "heights"), yaxis: "y2" },
    ],
    x: axis.title,
    y: "",
    layout: {
      barmode: "overlay",
      showlegend: legend,
      legend: { orientation: "h", y: 1.01, yanchor: "bottom", title: { text: label ?? "" } },
      margin: { l: 8 },
      xaxis: {
        domain: [0.15, 1],
        showgrid: false,
        showline: false,
        ...(data.positions ? axis.xaxis : ticks(data.columns)),
      },
      yaxis: {
        domain: [0, top],
        range: [rows.length - 0.5, -0.5],
        side: "right",
        showgrid: false,
        showline: false,
        ticks: "",
        showticklabels: namesFit,
        tickfont: { size: 10 },
        ...ticks(rows.map((row) => row.sample)),
      },
      xaxis2: { ...HIDDEN, domain: [0, label === null ? 0.147 : 0.122], autorange: "reversed" },
      xaxis3: { ...HIDDEN, domain: [0.125, 0.145], range: [0, 1] },
      yaxis2: { ...HIDDEN, domain: [top === 1 ? 0.99 : top + 0.005, 1] },
    },
  };
}

const BAR = {
  thickness: 10,
  len: 0.35,
  outlinewidth: 0,
  xref: "container",
  x: 1,
  xanchor: "right",
} as const;

function ticks(names: string[]) {
  const every = Math.ceil(names.length / MOST_TICKS);
  const tickvals = range(names.length).filter((index) => index % every === 0);
  return { tickvals, ticktext: tickvals.map((index) => names[index] ?? "") };
}

function tree(
  branches: Schemas["Branch"][],
  x: keyof Schemas["Branch"],
  y: keyof Schemas["Branch"],
) {
  return {
    type: "scatter",
    mode: "lines",
    x: branches.flatMap((branch) => [...branch[x], null]),
    y: branches.flatMap((branch) => [...branch[y], null]),
    line: { color: NEUTRAL, width: 1 },
    hoverinfo: "skip",
    showlegend: false,
  } satisfies Trace;
}

/** The 99th percentile, so that one wild cell does not wash out all the others. */
function colourLimit(data: HeatMap): number {
  const sizes = Float64Array.from(
    data.rows.flatMap((row) => row.values),
    (v) => Math.abs(v ?? 0),
  );
  return sizes.sort()[Math.floor(0.99 * sizes.length)] || sizes.at(-1) || 1;
}
