import { useState } from "react";

import { shareField, TableSection, wholeField } from "@/components/DataTable";
import { Segments } from "@/components/inputs";

import { classColumn } from "./columns";
import { ConfusionMatrix } from "./ConfusionMatrix";
import { useResult } from "./context";
import type { Scored } from "./predictions";
import type { FigureOptions } from "./queries";
import { ResultFigure } from "./ResultFigure";

const UNITS = { sample: "Samples", row: "Rows" };

/** A choice between counting samples and counting rows, where the two differ. */
export function useUnit(sets: Scored[]) {
  const [unit, setUnit] = useState(sets[0]?.unit);
  const control = sets.length > 1 && (
    <Segments
      label="Count by"
      data={sets.map(({ unit }) => ({ value: unit, label: UNITS[unit] }))}
      value={unit}
      onChange={setUnit}
    />
  );
  return { scored: sets.find((each) => each.unit === unit), control };
}

/**
 * How one set of predictions compares with the truth: a confusion matrix, or two plots.
 * The `training` matrix stands beside the first, and counts the same unit.
 */
export function Performance(
  props: { sets: Scored[]; training?: Scored } & Pick<FigureOptions, "source" | "prediction">,
) {
  const { sets, training, source, prediction } = props;
  const { scored, control } = useUnit(sets);
  if (!scored) return null;
  const options = { source, prediction, unit: scored.unit };
  return scored.metrics.task === "regression" ? (
    <>
      <ResultFigure name="predicted" options={options} controls={control} />
      <ResultFigure name="residuals" options={options} controls={control} />
    </>
  ) : (
    <>
      <ConfusionMatrix options={options} scored={scored} actions={control} />
      {training && (
        <ConfusionMatrix
          options={{ ...options, source: "training" }}
          scored={{ ...training, unit: scored.unit }}
        />
      )}
    </>
  );
}

export function ClassFigures({ sets }: { sets: Scored[] }) {
  const { result } = useResult();
  const { scored, control } = useUnit(sets);
  if (result.task !== "classification" || scored?.metrics.task !== "classification") return null;
  const title = `${scored.source}: each class`;

  return (
    <TableSection
      title={title}
      description="Sensitivity: how many of the class were found. Specificity: how many of the others were kept out. Precision: how many of those assigned to it belong there."
      actions={control}
      rows={scored.metrics.per_class}
      pageSize={25}
      columns={[
        classColumn("Class", "name"),
        wholeField(UNITS[scored.unit], "n"),
        shareField("Sensitivity", "sensitivity"),
        shareField("Specificity", "specificity"),
        shareField("Precision", "precision"),
      ]}
    />
  );
}
