import { Text } from "@mantine/core";
import { useMemo } from "react";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { ACCENT } from "@/components/plot/classStyle";
import { type Figure, Plot } from "@/components/plot/Plot";
import { useResult } from "@/components/result/context";
import { figure, rankingMetric } from "@/components/result/metrics";
import { Pair } from "@/components/result/Pair";
import type { Schemas } from "@/lib/client";
import { formatInteger, formatPercent } from "@/lib/format";

import { metricAxis } from "./plots/metricAxis";
import { STABILITY_HELP } from "./SelectionFrequencies";

type CurvePoint = Schemas["CurvePoint"];

function mostChosen({ most_chosen }: CurvePoint): string {
  return most_chosen
    .map(({ name, frequency }) =>
      frequency < 1 ? `${name} (${formatPercent(frequency, 0)})` : name,
    )
    .join(", ");
}

export function FeatureCurve({ curve }: { curve: CurvePoint[] }) {
  const metric = rankingMetric(useResult().result);
  const plot = useMemo((): Figure => {
    const x = curve.map(({ k }) => k);
    const y = curve.map(({ pooled }) => figure(pooled, metric));
    return {
      traces: [
        { type: "scatter", mode: "lines+markers", x, y, line: { color: ACCENT }, hoverinfo: "x+y" },
      ],
      x: "Number of features",
      y: `${metric.label}, cross-validated`,
      layout: { xaxis: { type: "log", tickvals: x }, yaxis: metricAxis(metric) },
    };
  }, [curve, metric]);
  return (
    <Pair>
      <Plot
        {...plot}
        title="Score against the number of features"
        caption="The features are chosen anew in each fold, so every point is an honest figure. Picking the best point afterwards is a little optimistic."
      />
      <Section
        title="Which features matter"
        description={`${STABILITY_HELP} A percentage tells how many folds chose a feature, if not all.`}
      >
        <DataTable
          label="Which features matter"
          rows={curve}
          columns={[
            { header: "Features", value: ({ k }) => k, format: formatInteger },
            {
              header: metric.label,
              value: ({ pooled }) => figure(pooled, metric),
              format: metric.format,
            },
            {
              header: "Stability",
              value: ({ stability }) => stability,
              format: (value) => value.toFixed(2),
            },
            {
              header: "Most often chosen",
              value: mostChosen,
              render: (point) => (
                <Text lineClamp={1} title={mostChosen(point)}>
                  {mostChosen(point)}
                </Text>
              ),
            },
          ]}
        />
      </Section>
    </Pair>
  );
}
