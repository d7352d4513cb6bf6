import { spectralAxis } from "@/components/plot/axis";
import { ACCENT } from "@/components/plot/classStyle";
import type { Figure, Trace } from "@/components/plot/Plot";
import type { Schemas } from "@/lib/client";

const MOST_BARS = 30;

/** A number for each feature. */
export interface Series {
  name: string;
  values: number[];
  color?: string;
}

interface Features {
  names: string[];
  /** With `axis`, draws them along the spectrum. */
  positions?: number[] | null;
  axis?: Schemas["AxisSummary"] | null;
  /** Only some points of the spectrum are present, so no line joins them. */
  sparse?: boolean;
}

/** Values along the spectral axis, or else as bars for the features with the largest. */
export function featureFigure(
  features: Features,
  series: Series[],
  title: string,
  limit?: number,
): Figure {
  const { names, positions, axis, sparse } = features;
  const showlegend = series.length > 1;
  const line = { type: "line", line: { color: "#8a8f98", width: 1, dash: "dash" } } as const;
  const shapes =
    limit === undefined
      ? []
      : [{ ...line, xref: "paper", x0: 0, x1: 1, y0: limit, y1: limit } as const];
  const yaxis = { zeroline: true, rangemode: "tozero", hoverformat: ".3g" } as const;

  if (positions && axis) {
    const { title: x, reversed } = spectralAxis(axis);
    const ends = [axis.first, axis.last].sort((a, b) => (reversed ? b - a : a - b)) as [
      number,
      number,
    ];
    const traces = series.map(({ name, values, color = ACCENT }): Trace => ({
      type: "scatter",
      mode: sparse ? "markers" : "lines",
      name,
      x: positions,
      y: values,
      line: { color, width: 1.4 },
      marker: { color },
      // Stems, drawn as error bars that reach down to zero.
      error_y: sparse
        ? {
            type: "percent",
            symmetric: false,
            value: 0,
            valueminus: 100,
            width: 0,
            thickness: 1,
            color,
          }
        : undefined,
    }));
    const xaxis = sparse ? { range: ends } : { autorange: reversed ? ("reversed" as const) : true };
    return { traces, x, y: title, layout: { showlegend, shapes, xaxis, yaxis } };
  }

  const size = (index: number) =>
    Math.max(...series.map(({ values }) => Math.abs(values[index] ?? 0)));
  const largest = [...names.keys()].sort((a, b) => size(b) - size(a)).slice(0, MOST_BARS);
  const traces = series.map(({ name, values, color = ACCENT }): Trace => ({
    type: "bar",
    name,
    x: largest.map((index) => names[index] ?? ""),
    y: largest.map((index) => values[index] ?? 0),
    marker: { color },
  }));
  const x =
    names.length > MOST_BARS ? `Feature (the ${MOST_BARS} largest of ${names.length})` : "Feature";
  return {
    traces,
    x,
    y: title,
    layout: { showlegend, shapes, xaxis: { type: "category", dtick: 1 }, yaxis },
  };
}
