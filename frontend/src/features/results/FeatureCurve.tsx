import { Text } from "@mantine/core";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { figure, rankingMetric } from "@/components/result/metrics";
import { Pair } from "@/components/result/Pair";
import { ResultFigure } from "@/components/result/ResultFigure";
import type { Schemas } from "@/lib/client";
import { formatInteger, formatPercent } from "@/lib/format";

import { STABILITY_HELP } from "./SelectionFrequencies";

type CurvePoint = Schemas["CurvePoint"];

function mostChosen({ most_chosen }: CurvePoint): string {
  return most_chosen
    .map(({ name, frequency }) =>
      frequency < 1 ? `${name} (${formatPercent(frequency)})` : name,
    )
    .join(", ");
}

export function FeatureCurve({ curve }: { curve: CurvePoint[] }) {
  const metric = rankingMetric(useResult().result);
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
