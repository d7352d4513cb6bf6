/** Draws the server's descriptions of figures with Plotly. It knows marks, and not what they mean. */
import type { Schemas } from "@/lib/client";

import type { Figure, PlotLayout, Trace } from "./figure";

export type Description = Schemas["Figure"];
export type Mark = Description["marks"][number];
type Axis = Schemas["FigureAxis"];

const HOVER_FORMATS = { number: ".5~g", integer: ",d", percent: ".1%" };
const MANY_TICKS = 30;
/** Of a plot's height, in pixels. */
const MARGINS = 80;

/** `values` are needed for whole numbers only. */
function toAxis(axis: Axis, values: number[] = []): NonNullable<PlotLayout["xaxis"]> {
  const { scale, format, reversed, range, zero, ticks, side } = axis;
  const span = Math.max(...values) - Math.min(...values, zero ? 0 : Infinity);
  const ends = (reversed ? range?.toReversed() : range?.slice()) as [number, number] | undefined;
  // On its own kind of axis for names, Plotly shows more of them as one zooms in.
  if (axis.thinned) {
    const categoryarray = ticks?.map(({ text }) => text);
    return { type: "category", categoryarray, range: ends, autorange: false, showgrid: false };
  }
  return {
    visible: side !== "none",
    ...(side === "opposite" && { side: "right", showline: false, ticks: "" }),
    ...(ticks && ticks.length > MANY_TICKS && { tickfont: { size: 10 } }),
    type: scale === "log" ? "log" : "linear",
    range: ends,
    autorange: !range && (reversed ? "reversed" : true),
    rangemode: zero ? "tozero" : "normal",
    zeroline: zero === "ruled",
    showgrid: scale !== "category",
    tickvals: ticks?.map(({ at }) => at),
    ticktext: ticks?.map(({ text }) => text),
    // Left to itself, Plotly puts ticks between small whole numbers.
    dtick: !ticks && format === "integer" && span < 12 ? 1 : undefined,
    tickformat: format === "percent" ? ".1~%" : undefined,
    hoverformat: HOVER_FORMATS[format],
  };
}

function coloring({ color_scale: scale, y }: Description) {
  if (!scale) return undefined;
  const { title, colors, low, high } = scale;
  return {
    colorscale: colors.map((color, step) => [step / (colors.length - 1), color]),
    cmin: low,
    cmax: high,
    showscale: title !== null,
    colorbar: {
      title: { text: title ?? "", side: "right" },
      thickness: 12,
      outlinewidth: 0,
      ...(y.side === "opposite" && {
        xref: "container",
        x: 1,
        xanchor: "right",
        lenmode: "pixels",
        len: 200,
        y: 1,
        yanchor: "top",
      }),
    },
  };
}

function errorBars({ spans, ...points }: Schemas["Points" | "Bars"], color: string) {
  if (!spans) return {};
  const values = points[spans.along];
  const bars = {
    type: "data",
    array: values.map((value, index) => (spans.high[index] ?? value) - value),
    arrayminus: values.map((value, index) => value - (spans.low[index] ?? value)),
    color,
    thickness: 1.2,
    width: 0,
  };
  return { [`error_${spans.along}`]: bars };
}

function toTrace(mark: Mark, nPoints: number, ink: string, figure: Description): object {
  if (mark.kind === "cells") {
    const { values: z, row_names, column_names } = mark;
    const hovertext = row_names.map((row) => column_names.map((column) => `${row}\n${column}`));
    const hovertemplate = "%{hovertext}: %{z:.3g}<extra></extra>";
    return { type: "heatmap", coloraxis: "coloraxis", z, hovertext, hovertemplate };
  }
  if (mark.kind === "matrix") {
    const text = mark.counts.map((line) => line.map((n) => (n > 0 ? String(n) : "")));
    const cells = { z: mark.shades, text, texttemplate: "%{text}", xgap: 1, ygap: 1 };
    return { type: "heatmap", coloraxis: "coloraxis", hoverinfo: "text", ...cells };
  }
  const { y, hover, style } = mark;
  const x = figure.x.thinned ? mark.x.map((at) => figure.x.ticks?.[at]?.text) : mark.x;
  const { color, dash, marker: symbol } = style;
  const hoverinfo = !hover ? (mark.name ? "x+y+name" : "x+y") : hover.length ? "text" : "skip";
  const common = { type: "scatter", x, y, hovertext: hover ?? undefined, hoverinfo };
  switch (mark.kind) {
    case "points":
      return {
        ...common,
        ...errorBars(mark, color),
        mode: mark.labels ? "text+markers" : "markers",
        text: mark.labels ?? undefined,
        textposition: "top center",
        textfont: { size: 9 },
        customdata: mark.rows?.map((_, index) => nPoints + index),
        marker: {
          ...(mark.shades ? { color: mark.shades, coloraxis: "coloraxis" } : { color }),
          symbol,
          size: mark.size,
          opacity: mark.size > 0 ? 0.9 : 0, // Plotly takes a size of 0 for its default.
          // The dark end of a colour scale would vanish on a dark page.
          line: {
            color: ink,
            width: mark.outlined || symbol === "circle-open" ? 1.4 : mark.shades ? 0.3 : 0,
          },
        },
      };
    case "line":
      return {
        ...common,
        ...(mark.filled && { fill: "toself", fillcolor: `${color}13` }),
        ...(hover?.length === 1 && {
          hovertext: hover[0],
          hovertemplate: "%{hovertext}<br>%{x}: %{y:.4g}<extra></extra>",
        }),
        opacity: mark.opacity,
        mode: mark.marked ? "lines+markers" : "lines",
        line: { color, dash, width: mark.width },
        marker: { color, symbol },
      };
    case "bars":
      return {
        ...common,
        ...errorBars(mark, ink),
        type: "bar",
        width: mark.width,
        // The outline keeps a bar visible among thousands.
        marker: { color, line: { color, width: 0.5 } },
      };
    case "tree": {
      const apart = (all: number[]) => all.flatMap((at, n) => (n % 4 === 3 ? [at, null] : at));
      return { ...common, x: apart(mark.x), y: apart(y), mode: "lines", line: { color, width: 1 } };
    }
    case "boxes":
      return {
        type: "box",
        ...{ x, median: y, q1: mark.quartiles.low, q3: mark.quartiles.high },
        ...{ lowerfence: mark.whiskers.low, upperfence: mark.whiskers.high },
        width: mark.width,
        whiskerwidth: 0,
        line: { color, width: 1.5 },
        fillcolor: `${color}22`,
        hoverinfo: "y",
      };
    case "spots": {
      const [low = 0, high = 1] = figure.y.range ?? [];
      const size = (mark.diameter * ((figure.height ?? 0) - MARGINS)) / (high - low);
      return { ...common, mode: "markers", marker: { color: mark.colors, size, opacity: 1 } };
    }
    case "labels":
      if (mark.beside) {
        const textposition = mark.beside.map(
          (side) => `middle ${side.replace("middle", "center")}`,
        );
        const text = { text: mark.texts, textposition, textfont: { color: ink, size: 10 } };
        return { ...common, ...text, mode: "text", cliponaxis: false, hoverinfo: "skip" };
      }
      return {
        ...common,
        mode: "text",
        // An empty last line lifts the text clear of its point.
        text: mark.texts.map((text) => `${text}\n `),
        textposition: "top center",
        textfont: { color, size: 11, weight: 700, lineposition: "none" },
        cliponaxis: false,
        hoverinfo: "skip",
      };
  }
}

function toShape({ axis, at, style, label, label_left }: Schemas["Guide"]) {
  const across = axis === "x" ? "y" : "x";
  return {
    type: "line",
    ...{ [`${axis}0`]: at, [`${axis}1`]: at },
    ...{ [`${across}ref`]: "paper", [`${across}0`]: 0, [`${across}1`]: 1 },
    line: { color: style.color, dash: style.dash, width: label ? 2 : 1 },
    label: {
      text: label ?? "",
      textposition: label_left && axis === "y" ? "start" : "end",
      textangle: 0,
      xanchor: label_left ? "left" : "right",
      yanchor: "top",
    },
  };
}

function backdrop(mark: Mark) {
  if (mark.kind !== "spots") return [];
  const { x, y, diameter, style } = mark;
  return {
    type: "rect",
    layer: "below",
    ...{ x0: Math.min(...x) - diameter, x1: Math.max(...x) + diameter },
    ...{ y0: Math.min(...y) - diameter, y1: Math.max(...y) + diameter },
    fillcolor: style.color,
    line: { width: 0 },
  };
}

/** Unseen points, or the axes would end right on a guide. */
function room({ axis, at }: Schemas["Guide"]) {
  const unseen = { opacity: 0, hoverinfo: "skip", showlegend: false };
  return { type: "scatter", mode: "markers", x: [null], y: [null], [axis]: [at], ...unseen };
}

/** Plotly draws a colour bar only for a scale that some trace uses, which lines cannot. */
function colorKey({ color_scale, marks }: Description) {
  if (!color_scale || marks.some((m) => "values" in m || ("shades" in m && m.shades))) return [];
  const marker = { color: [color_scale.low], coloraxis: "coloraxis" };
  return [{ type: "scatter", mode: "markers", x: [null], y: [null], showlegend: false, marker }];
}

/** Points that stand for rows are numbered through all marks, in their `customdata`. */
export function fromDescription(description: Description, ink: string): Figure {
  const { x, y, marks, guides, legend } = description;
  const listed = new Map(marks.flatMap((m) => (m.kind === "labels" ? [] : [[m.name, m] as const])));
  const seen: Partial<Record<Mark["kind"], number>> = {};
  let nPoints = 0;
  const traces = marks.map((mark) => {
    const rank = mark.name === null ? -1 : legend.indexOf(mark.name);
    const trace = {
      ...toTrace(mark, nPoints, ink, description),
      // By this Plotly keeps a class hidden while other marks come and go.
      uid: `${mark.kind}${(seen[mark.kind] = (seen[mark.kind] ?? -1) + 1)}`,
      name: mark.name ?? "",
      legendgroup: mark.name ?? undefined,
      legendrank: rank,
      showlegend: rank >= 0 && listed.get(mark.name) === mark,
    };
    if (mark.kind === "points") nPoints += mark.rows?.length ?? 0;
    return trace;
  });
  const along = (axis: "x" | "y") =>
    description[axis].format === "integer" ? marks.flatMap((m) => ("x" in m ? m[axis] : [])) : [];
  const layout = {
    xaxis: { ...toAxis(x, along("x")), ...(description.square && { constrain: "domain" }) },
    yaxis: {
      ...toAxis(y, along("y")),
      ...(description.square && { scaleanchor: "x", constrain: "domain" }),
    },
    shapes: [...guides.map(toShape), ...marks.flatMap(backdrop)],
    legend: {
      title: { text: description.legend_title ?? "" },
      itemwidth: marks.some((m) => m.name && m.kind === "line" && m.style.dash !== "solid")
        ? 50
        : 30,
      // Its usual place is taken by the axis.
      ...(y.side === "opposite" && { orientation: "h", y: 1, yanchor: "bottom" }),
    },
    coloraxis: coloring(description),
    showlegend: legend.length > 0,
    barmode: "overlay",
    // Zoom and hidden classes last until the axes change.
    uirevision: [x.title, y.title, x.scale, y.scale].join("|"),
  };
  return {
    traces: [...traces, ...guides.map(room), ...colorKey(description)] as Trace[],
    x: x.title,
    y: y.title,
    layout: layout as PlotLayout,
  };
}
