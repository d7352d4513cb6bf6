import { SegmentedControl } from "@mantine/core";
import { useState } from "react";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import type { Schemas } from "@/lib/client";
import { formatInteger, formatPercent } from "@/lib/format";

import { ClassName } from "./ClassName";
import { ConfusionMatrix } from "./ConfusionMatrix";
import { useResult } from "./context";
import { PredictedPlot, ResidualPlot } from "./plots/RegressionPlots";
import type { Scored } from "./predictions";

/** A choice between counting samples and counting rows, where the two differ. */
export function useUnit(sets: Scored[]) {
  const [unit, setUnit] = useState(sets[0]?.unit);
  const control = sets.length > 1 && (
    <SegmentedControl
      size="xs"
      aria-label="Count by"
      value={unit}
      onChange={setUnit}
      data={sets.map(({ unit }) => ({
        value: unit,
        label: unit === "sample" ? "Samples" : "Rows",
      }))}
    />
  );
  return { scored: sets.find((each) => each.unit === unit), control };
}

/** How one set of predictions compares with the truth: a confusion matrix, or two plots. */
export function Performance({ sets, note }: { sets: Scored[]; note: string }) {
  const { scored, control } = useUnit(sets);
  if (!scored) return null;
  if (scored.metrics.task === "regression") {
    return (
      <>
        <PredictedPlot scored={scored} note={note} controls={control} />
        <ResidualPlot scored={scored} controls={control} />
      </>
    );
  }
  const repeats = scored.predictions.length / scored.metrics.n;
  const counted = `Counts ${scored.unit}s${repeats > 1 ? `, summed over ${repeats} repeats` : ""}`;
  return (
    <ConfusionMatrix
      title={`${scored.source}: confusion matrix`}
      description={`${note} ${counted}; click a cell to list them.`}
      scored={scored}
      metrics={scored.metrics}
      actions={control}
    />
  );
}

export function ClassFigures({ sets }: { sets: Scored[] }) {
  const { result } = useResult();
  const { scored, control } = useUnit(sets);
  if (result.task !== "classification" || scored?.metrics.task !== "classification") return null;
  const title = `${scored.source}: each class`;
  const share = (header: string, key: "sensitivity" | "specificity" | "precision") => ({
    header,
    value: (figures: Schemas["ClassFigures"]) => figures[key],
    format: formatPercent,
  });
  return (
    <Section
      title={title}
      description="Sensitivity: how many of the class were found. Specificity: how many of the others were kept out. Precision: how many of those assigned to it belong there."
      actions={control}
    >
      <DataTable
        label={title}
        rows={scored.metrics.per_class}
        pageSize={25}
        columns={[
          {
            header: "Class",
            value: ({ name }) => name,
            render: ({ name }) => <ClassName name={name} />,
          },
          {
            header: scored.unit === "sample" ? "Samples" : "Rows",
            value: ({ n }) => n,
            format: formatInteger,
          },
          share("Sensitivity", "sensitivity"),
          share("Specificity", "specificity"),
          share("Precision", "precision"),
        ]}
      />
    </Section>
  );
}
