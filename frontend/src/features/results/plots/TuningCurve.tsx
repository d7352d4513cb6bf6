import { useMemo } from "react";

import { ACCENT, ALERT, nthStyle } from "@/components/plot/classStyle";
import { type Figure, Plot, type Trace } from "@/components/plot/Plot";
import { type ResultView, useResult } from "@/components/result/context";
import { rankingMetric } from "@/components/result/metrics";
import { extent } from "@/components/result/plots/geometry";
import { formatParameter } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";

import { parameterLabel, varyingParameters } from "../parameters";
import { metricAxis } from "./metricAxis";

type TuningPoint = Schemas["TuningPoint"];

/** The score along one tuned parameter, with a line for each setting of the others. */
function tuningFigure(view: ResultView, along: string, others: string[]): Figure {
  const { tuning, params } = view.result.model;
  const metric = rankingMetric(view.result);
  const values = tuning.map((point) => point.params[along]);
  const [low, high] = extent(values.map(Number));
  const numeric = values.every((value) => typeof value === "number");
  const type =
    numeric && low > 0 && high / low > 60
      ? "log"
      : numeric && (low !== 0 || values.every(Number.isInteger))
        ? "linear"
        : "category";
  const xy = (points: TuningPoint[]) => ({
    type: "scatter" as const,
    x: points.map(({ params }) =>
      type === "category" ? formatParameter(params[along]) : Number(params[along]),
    ),
    y: points.map(({ score }) => score),
  });
  const ordered = numeric
    ? tuning.toSorted((a, b) => Number(a.params[along]) - Number(b.params[along]))
    : tuning;
  const lines = Map.groupBy(ordered, (point) =>
    others
      .map((name) => `${parameterLabel(view, name)} ${formatParameter(point.params[name])}`)
      .join(", "),
  );
  const curves = [...lines].map(([name, points], index): Trace => {
    const { color, symbol, dash } = name ? nthStyle(index) : { ...nthStyle(0), color: ACCENT };
    return {
      ...xy(points),
      mode: "lines+markers",
      name: name || metric.label,
      showlegend: name !== "",
      line: { color, dash },
      marker: { symbol },
    };
  });
  const chosen = tuning.filter((point) =>
    [along, ...others].every((name) => point.params[name] === params[name]),
  );
  const whole = type === "linear" && values.every(Number.isInteger) && high - low <= 25;
  return {
    traces: [
      ...curves,
      {
        ...xy(chosen),
        mode: "markers",
        name: "Chosen",
        showlegend: true,
        marker: { symbol: "circle-open", size: 16, color: ALERT, line: { width: 2 } },
      },
    ],
    x: parameterLabel(view, along),
    y: `${metric.label} in the inner loop`,
    layout: {
      xaxis: { type, dtick: whole || (type === "log" && high / low > 1_000) ? 1 : undefined },
      yaxis: metricAxis(metric),
    },
  };
}

export function TuningCurve() {
  const view = useResult();
  const figure = useMemo(() => {
    const varying = varyingParameters(view.result.model.tuning);
    const along = varying.includes("n_components") ? "n_components" : varying[0];
    return (
      along &&
      tuningFigure(
        view,
        along,
        varying.filter((name) => name !== along),
      )
    );
  }, [view]);
  if (!figure) return null;
  return (
    <Plot
      {...figure}
      title={`Tuning: ${figure.x}`}
      caption="How the final model's settings were chosen, by an inner cross-validation. The best of these scores is optimistic, because it was picked; the figure to report is on the Summary."
    />
  );
}
