import type { BarData, Data, HeatmapData, Layout, ScatterData } from "plotly.js";

export type Trace = Partial<ScatterData | BarData | HeatmapData>;
export type PlotLayout = Partial<Layout>;

/** What a plot shows, in plain text and apart from any theme. */
export interface Figure {
  traces: Trace[];
  x: string;
  y: string;
  layout?: PlotLayout;
  /** Drawn over the traces. It comes and goes, so it has no say in how those are drawn. */
  overlay?: Trace;
}

export const THEMES = {
  light: { text: "#1a1f24", grid: "#eceef1", line: "#adb5bd", surface: "#ffffff" },
  dark: { text: "#dde2e6", grid: "#2a3138", line: "#6b757f", surface: "#1a1f24" },
};
const FONT = "Arial, Helvetica, sans-serif";
const MARKERS_FOR_WEBGL = 3_000;
const MARKUP_KEYS = new Set(["hovertemplate", "texttemplate"]);

/** Plotly reads tags and links in any label. */
function escapeText(text: string): string {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("\n", "<br>");
}

/** A deep copy with every string escaped; Plotly also writes into what it is given. */
function escaped<T>(value: T): T {
  if (typeof value === "string") return escapeText(value) as T;
  if (Array.isArray(value)) return value.map(escaped) as T;
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  const entries = Object.entries(value as Record<string, unknown>)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => [key, MARKUP_KEYS.has(key) ? item : escaped(item)]);
  return Object.fromEntries(entries) as T;
}

function markerCount(trace: Trace): number {
  return trace.type === "scatter" && trace.mode?.includes("markers") ? (trace.x?.length ?? 0) : 0;
}

function template(scheme: keyof typeof THEMES): { layout: PlotLayout } {
  const theme = THEMES[scheme];
  const axis = {
    automargin: true,
    gridcolor: theme.grid,
    linecolor: theme.line,
    zerolinecolor: theme.line,
    tickcolor: theme.line,
    ticks: "outside",
    ticklen: 4,
    showline: true,
    zeroline: false,
    exponentformat: "power",
    // Wavelengths and wavenumbers of five digits are written out.
    minexponent: 4,
    title: { standoff: 10 },
  } as const;
  return {
    layout: {
      font: { family: FONT, size: 12, color: theme.text },
      paper_bgcolor: theme.surface,
      plot_bgcolor: theme.surface,
      margin: { l: 56, r: 16, t: 28, b: 44 },
      hovermode: "closest",
      hoverlabel: { font: { family: FONT }, align: "left" },
      modebar: { bgcolor: "transparent", color: theme.line, activecolor: theme.text },
      legend: { tracegroupgap: 0, itemsizing: "constant" },
      // A sample called 001 is a name, not the number 1.
      autotypenumbers: "strict",
      xaxis: axis,
      yaxis: axis,
    },
  };
}

/** The figure as Plotly takes it. */
export function toPlotly(
  { traces, overlay, x, y, layout = {} }: Figure,
  scheme: keyof typeof THEMES,
): { data: Data[]; layout: PlotLayout } {
  const markers = traces.reduce((sum, trace) => sum + markerCount(trace), 0);
  const webGl = markers > MARKERS_FOR_WEBGL;
  return {
    data: escaped(overlay ? [...traces, overlay] : traces).map(
      (trace) => (webGl && markerCount(trace) ? { ...trace, type: "scattergl" } : trace) as Data,
    ),
    layout: {
      template: template(scheme),

      ...escaped({
        ...layout,
        xaxis: { title: { text: x }, ...layout.xaxis },
        yaxis: { title: { text: y }, ...layout.yaxis },
      }),
    },
  };
}
