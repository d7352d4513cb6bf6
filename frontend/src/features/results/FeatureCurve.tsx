import { Text } from "@mantine/core";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { figure, useMetrics } from "@/components/result/metrics";
import { Pair } from "@/components/result/Pair";
import { ResultFigure } from "@/components/result/ResultFigure";
import type { Schemas } from "@/lib/client";
import { formatInteger, formatMetric, formatPercent } from "@/lib/format";

import { STABILITY_HELP } from "./SelectionFrequencies";

type CurvePoint = Schemas["CurvePoint"];

function mostChosen({ most_chosen }: CurvePoint): string {
  return most_chosen
    .map(({ name, frequency }) => (frequency < 1 ? `${name} (${formatPercent(frequency)})` : name))
    .join(", ");
}

export function FeatureCurve({ curve }: { curve: CurvePoint[] }) {
  const metric = useMetrics().find(({ ranks_models }) => ranks_models);
  if (!metric) return null;
  return (
    <Pair>
      <ResultFigure name="feature-curve" />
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
              format: (value) => formatMetric(metric, value),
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
