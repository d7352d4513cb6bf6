import { Text } from "@mantine/core";

import { field, oneLine, TableSection, wholeField } from "@/components/DataTable";
import { Pair, Section } from "@/components/Page";
import { metricColumn, useMetrics } from "@/components/result/metrics";
import { ResultFigure } from "@/components/result/ResultFigure";
import { UNIT_NAMES } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { formatPercent } from "@/lib/format";

type CurvePoint = Schemas["CurvePoint"];

function mostChosen({ most_chosen }: CurvePoint): string {
  if (most_chosen.length === 0) return "All";
  return most_chosen
    .map(({ name, frequency }) => (frequency < 1 ? `${name} (${formatPercent(frequency)})` : name))
    .join(", ");
}

interface Props {
  curve: CurvePoint[];
  answer: Schemas["FewestFeatures"] | null;
}

export function FeatureCurve({ curve, answer }: Props) {
  const unit = answer?.unit ?? "feature";
  const title = `Which ${unit}s matter`;
  const metric = useMetrics().find(({ ranks_models }) => ranks_models);
  if (!metric) return null;
  return (
    <>
      {answer && (
        <Section title={`How few ${unit}s will do?`}>
          <Text maw={900}>{answer.sentence}</Text>
        </Section>
      )}
      <Pair>
        <ResultFigure name="feature-curve" />
        <TableSection
          title={title}
          description={`Stability is 1 when every fold makes the same choice, and about 0 for a random one. A percentage tells how many folds chose that ${unit}, if not all.`}
          rows={curve}
          columns={[
            wholeField(`${UNIT_NAMES[unit]}s`, "k"),
            metricColumn(metric, ({ pooled }: CurvePoint) => pooled),
            { ...field("Stability", "stability"), format: (value) => value.toFixed(2) },
            oneLine("Most often chosen", mostChosen),
          ]}
        />
      </Pair>
    </>
  );
}
