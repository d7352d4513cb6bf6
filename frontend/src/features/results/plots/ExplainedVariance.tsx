import { useMemo } from "react";

import { ACCENT, NEUTRAL } from "@/components/plot/classStyle";
import { Plot, type PlotLayout, type Trace } from "@/components/plot/Plot";
import { type Result, useResult } from "@/components/result/context";

const LAYOUT: PlotLayout = {
  xaxis: { type: "category" },
  yaxis: { range: [0, 103] },
  legend: { orientation: "h", y: 1.02, yanchor: "bottom" },
};

export function variancePerAxis({ explained_variance, score_plot }: Result) {
  let cumulative = 0;
  return (explained_variance ?? score_plot?.explained_variance ?? []).map((share, index) => ({
    axis: score_plot?.axes[index] ?? `PC${index + 1}`,
    share,
    cumulative: (cumulative += share),
  }));
}

export function ExplainedVariance({ height }: { height?: number }) {
  const { result } = useResult();
  const traces = useMemo((): Trace[] => {
    const axes = variancePerAxis(result);
    const common = {
      x: axes.map(({ axis }) => axis),
      hovertemplate: "%{x}: %{y:.3g}%<extra></extra>",
    };
    return [
      {
        ...common,
        type: "bar",
        name: "Each",
        y: axes.map(({ share }) => 100 * share),
        marker: { color: ACCENT },
      },
      {
        ...common,
        type: "scatter",
        mode: "lines+markers",
        name: "Cumulative",
        y: axes.map(({ cumulative }) => 100 * cumulative),
        line: { color: NEUTRAL },
      },
    ];
  }, [result]);
  const ofClasses = result.score_plot?.kind === "lda";
  return (
    <Plot
      title="Explained variance"
      caption={
        ofClasses
          ? "How much of the separation between classes lies along each discriminant axis."
          : "How much of the variance of the preprocessed features each component holds."
      }
      traces={traces}
      x={ofClasses ? "Discriminant axis" : "Component"}
      y="Explained variance (%)"
      layout={LAYOUT}
      height={height}
    />
  );
}
