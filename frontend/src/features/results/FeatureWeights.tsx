import { useMemo } from "react";

import { TableSection } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { ResultFigure } from "@/components/result/ResultFigure";

/** What each feature does in the final model, as far as the method tells. */
export function FeatureWeights() {
  const { model, classes } = useResult().result;
  const { features, vip, importances, coefficients, intercept } = model;
  // A linear model keeps the table's order, intercept first, so that its download can be applied.
  const rows = useMemo(() => {
    if (intercept) return [-1, ...features.keys()];
    return [...features.keys()].sort((a, b) => (importances?.[b] ?? 0) - (importances?.[a] ?? 0));
  }, [features, intercept, importances]);
  const column = (header: string, values: number[] | null, constant?: number) =>
    values ? [{ header, value: (index: number) => (index < 0 ? constant : values[index]) }] : [];
  const columns = [
    ...column("VIP", vip),
    ...column("Importance", importances),
    ...(coefficients ?? []).flatMap((values, index, all) =>
      column(
        all[1] ? `Coefficient: ${classes?.[index]}` : "Coefficient",
        values,
        intercept?.[index],
      ),
    ),
  ];
  if (columns.length === 0) {
    return (
      <Section
        title="Feature weights"
        description="This model has no weight for each feature. The feature curve shows which ones matter to it."
      />
    );
  }
  return (
    <>
      <ResultFigure name="weights" />
      <TableSection
        title="Feature weights"
        rows={rows}
        columns={[
          { header: "Feature", value: (index) => features[index] ?? "(intercept)" },
          ...columns,
        ]}
      />
    </>
  );
}
