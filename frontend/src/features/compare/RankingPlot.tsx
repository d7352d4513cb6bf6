import { useMemo } from "react";

import { ACCENT, NEUTRAL } from "@/components/plot/classStyle";
import { type Figure, Plot, type Trace } from "@/components/plot/Plot";

import { type Comparison, METRICS } from "./comparison";

const GROUPS = [
  { name: "Best, or cannot be told apart", behind: false, color: ACCENT, symbol: "circle" },
  { name: "Clearly behind", behind: true, color: NEUTRAL, symbol: "square" },
] as const;

function rankingFigure({ methods, metric, baseline }: Comparison): Figure {
  const ranked = methods.flatMap(({ label, standing }) => (standing ? { label, ...standing } : []));
  const traces = GROUPS.map(({ name, behind, color, symbol }): Trace => {
    const own = ranked.filter(({ is_behind }) => is_behind === behind);
    return {
      type: "scatter",
      mode: "markers",
      name,
      x: own.map(({ score }) => score),
      y: own.map(({ label }) => label),
      marker: { color, symbol, size: 10 },
      error_x: {
        type: "data",
        array: own.map(({ score, interval }) => (interval?.high ?? score) - score),
        arrayminus: own.map(({ score, interval }) => score - (interval?.low ?? score)),
        color,
        width: 0,
      },
    };
  });
  const line = { color: NEUTRAL, dash: "dot", width: 1 } as const;
  const x = baseline ?? 0;
  const ends = ranked.flatMap(({ score, interval }) => [
    interval?.low ?? score,
    interval?.high ?? score,
  ]);
  const [low, high] = [Math.min(x, ...ends), Math.max(x, ...ends)];
  const margin = 0.04 * (high - low);
  return {
    traces,
    x: METRICS[metric].label,
    y: "",
    layout: {
      xaxis: { tickformat: METRICS[metric].tickformat, range: [low - margin, high + margin] },
      yaxis: { type: "category", categoryarray: ranked.map(({ label }) => label).reverse() },
      shapes: [{ type: "line", yref: "paper", x0: x, x1: x, y0: 0, y1: 1, line }],
    },
  };
}

export function RankingPlot({ comparison }: { comparison: Comparison }) {
  const figure = useMemo(() => rankingFigure(comparison), [comparison]);
  return (
    <Plot
      title="Scores with 95% intervals"
      caption={`The intervals count samples, not replicates. The dotted line is ${METRICS[comparison.metric].baseline}.`}
      height={100 + 30 * comparison.methods.filter(({ standing }) => standing).length}
      {...figure}
    />
  );
}
