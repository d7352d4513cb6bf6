import { NativeSelect, SegmentedControl } from "@mantine/core";
import { useMemo, useState } from "react";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { Plot } from "@/components/plot/Plot";
import { type ResultView, useResult } from "@/components/result/context";
import { featureFigure, type Series } from "@/components/result/plots/featureFigure";
import { useFeatures } from "@/components/result/useFeatures";

const MOST_SERIES_TOGETHER = 4;

interface Weights {
  name: string;
  caption: string;
  series: (Series & { intercept?: number })[];
  limit?: number;
}

function weightsOf({ result, styles }: ResultView): Weights[] {
  const { vip, coefficients, intercept, importances } = result.model;
  const perClass = coefficients?.length === result.classes?.length;
  const weights = [
    vip && {
      name: "VIP",
      caption:
        "Variable importance in projection: how much each feature adds to the final model. Above 1 (dashed) is more than average.",
      series: [{ name: "VIP", values: vip }],
      limit: 1,
    },
    importances && {
      name: "Importance",
      caption:
        "How much of the final model's fit is due to each feature. Correlated features share their importance.",
      series: [{ name: "Importance", values: importances }],
    },
    coefficients && {
      name: "Coefficient",
      caption: `With the intercept, these turn preprocessed, unscaled values into the final model's ${result.classes ? "scores" : "predictions"}. Their size depends on each feature's units.${result.classes && !perClass ? ` A positive score speaks for ${result.classes[1]}.` : ""}`,
      series: coefficients.map((values, index) => {
        const name = perClass ? result.classes?.[index] : undefined;
        return {
          name: name ?? "Coefficient",
          values,
          color: styles.get(name ?? "")?.color,
          intercept: intercept?.[index],
        };
      }),
    },
  ];
  return weights.filter((each) => each !== null);
}

/** What each feature does in the final model, as far as the method tells. */
export function FeatureWeights() {
  const view = useResult();
  const all = useMemo(() => weightsOf(view), [view]);
  if (all.length === 0) {
    return (
      <Section
        title="Feature weights"
        description="This model has no weight for each feature. The feature curve shows which ones matter to it."
      />
    );
  }
  return (
    <>
      <WeightPlot all={all} />
      <WeightTable all={all} />
    </>
  );
}

function WeightPlot({ all }: { all: Weights[] }) {
  const features = useFeatures();
  const [kind, setKind] = useState(0);
  const [only, setOnly] = useState(0);
  const weights = all[kind] as Weights;
  const many = weights.series.length > MOST_SERIES_TOGETHER;
  const figure = useMemo(() => {
    const series = many ? weights.series.slice(only, only + 1) : weights.series;
    return featureFigure(
      features,
      series,
      many ? `${weights.name}: ${series[0]?.name}` : weights.name,
      weights.limit,
    );
  }, [features, weights, many, only]);
  return (
    <Plot
      {...figure}
      title={`${weights.name} of each feature`}
      caption={weights.caption}
      controls={
        (all.length > 1 || many) && (
          <>
            {all.length > 1 && (
              <SegmentedControl
                size="xs"
                aria-label="Weight"
                value={kind}
                onChange={setKind}
                data={all.map(({ name }, value) => ({ value, label: name }))}
              />
            )}
            {many && (
              <NativeSelect
                size="xs"
                aria-label="Class"
                value={only}
                onChange={(event) => setOnly(Number(event.target.value))}
                data={weights.series.map(({ name }, index) => ({
                  value: String(index),
                  label: `Class ${name}`,
                }))}
              />
            )}
          </>
        )
      }
    />
  );
}

function WeightTable({ all }: { all: Weights[] }) {
  const { features, intercept, importances } = useResult().result.model;
  // A linear model keeps the table's order, intercept first, so that its download can be applied.
  const rows = useMemo(() => {
    if (intercept) return [-1, ...features.keys()];
    return [...features.keys()].sort((a, b) => (importances?.[b] ?? 0) - (importances?.[a] ?? 0));
  }, [features, intercept, importances]);
  const columns = all.flatMap((weights) =>
    weights.series.map((series) => ({
      header: weights.series.length > 1 ? `${weights.name}: ${series.name}` : weights.name,
      value: (index: number) => (index < 0 ? series.intercept : series.values[index]),
    })),
  );
  return (
    <Section title="Feature weights">
      <DataTable
        label="Feature weights"
        rows={rows}
        columns={[
          { header: "Feature", value: (index) => features[index] ?? "(intercept)" },
          ...columns,
        ]}
      />
    </Section>
  );
}
