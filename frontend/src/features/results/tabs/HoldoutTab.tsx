import { useMemo } from "react";

import { Pair } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { byUnit, MetricsTable } from "@/components/result/MetricsTable";
import { ClassFigures, Performance } from "@/components/result/Performance";
import { scoredSets } from "@/components/result/predictions";

import { PredictionTable } from "../PredictionTable";

export function HoldoutTab() {
  const { holdout, cv } = useResult().result;
  const sets = useMemo(() => (holdout ? scoredSets("holdout", holdout) : []), [holdout]);
  return (
    <>
      <MetricsTable
        title="Hold-out metrics"
        columns={[
          ...byUnit("Hold-out", holdout, "test", {
            sample:
              "one answer for each sample that was set aside before cross-validation and tuning.",
            row: "each row that was set aside before cross-validation and tuning.",
          }),
          {
            header: "CV, pooled",
            source: "cv",
            help: "the other samples, for comparison.",
            figures: cv?.pooled,
          },
        ]}
      />
      <Pair>
        <Performance sets={sets} source="holdout" />
        <ClassFigures sets={sets} />
      </Pair>
      <PredictionTable sets={sets} />
    </>
  );
}
