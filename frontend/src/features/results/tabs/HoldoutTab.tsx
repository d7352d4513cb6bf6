import { useMemo } from "react";

import { useResult } from "@/components/result/context";
import { MetricsTable } from "@/components/result/MetricsTable";
import { Pair } from "@/components/result/Pair";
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
          {
            header: "Hold-out, per sample",
            help: "one answer for each sample that was set aside before cross-validation and tuning.",
            figures: holdout?.per_sample,
            strong: true,
          },
          { header: "Hold-out, pooled", help: "each of their rows.", figures: holdout?.pooled },
          { header: "CV, pooled", help: "the other samples, for comparison.", figures: cv?.pooled },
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
