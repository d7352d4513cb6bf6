import { Pair } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { byUnit, MetricsTable } from "@/components/result/MetricsTable";
import { ClassFigures, Performance } from "@/components/result/Performance";
import { trainingSet, validatedSets } from "@/components/result/predictions";
import { ResultFigure } from "@/components/result/ResultFigure";

import { Answer } from "../Answer";
import { Curves } from "../calibration/Curves";
import { Recovery } from "../calibration/Recovery";
import { ExcludedRows } from "../Exclusions";
import { FeatureTests } from "../FeatureTests";
import { WrongSamples } from "../WrongSamples";
import { clusteringOf } from "./ClusterTabs";
import { ScoresTab } from "./ScoresTab";

export function SummaryTab() {
  const { result } = useResult();
  return (
    <>
      <Answer />
      <ExcludedRows />
      {result.kind === "validated" && <Figures />}
      {result.recovery && <Recovery recovery={result.recovery} />}
      {result.kind === "curve" && <Curves result={result} />}
      {result.kind !== "validated" && result.score_plot && <ScoresTab />}
      {clusteringOf(result) && <ResultFigure name="dendrogram" />}
      {result.kind === "statistics" && <FeatureTests statistics={result.statistics} />}
    </>
  );
}

function Figures() {
  const { result } = useResult();
  const { cv, holdout, classes, task } = result;
  const validated = validatedSets(result);
  const training = [trainingSet(result) ?? []].flat();
  const verdict =
    task === "regression" ? "the mean of its replicates" : "the majority of its replicates";
  return (
    <>
      <MetricsTable
        title="Metrics"
        columns={[
          ...byUnit("CV", cv, "cv", {
            sample: `one answer for each sample, ${verdict}.`,
            row: "every row, predicted by a model trained without its fold.",
          }),
          {
            header: "CV, fold mean",
            help: `measured in each fold, then averaged; a dash unless every fold defines it.${task === "regression" ? " Small folds make the mean RMSE look low." : ""}`,
            figures: cv?.fold_mean,
          },
          { header: "CV, fold SD", help: "the spread between folds.", figures: cv?.fold_std },
          {
            header: "Hold-out",
            source: "test",
            help: "samples set aside from everything else, and scored once.",
            figures: holdout?.per_sample ?? holdout?.pooled,
          },
          {
            header: "Training",
            source: "training",
            help: "the final model on the rows that it was fitted to. It does not tell how new samples will fare.",
            figures: result.training,
          },
        ]}
      />
      <Pair minWidth={Math.max(520, 24 * (classes?.length ?? 0) + 80)}>
        <Performance sets={validated} source="cross_validation" training={training[0]} />
        {!cv && <Performance sets={training} source="training" />}
      </Pair>
      {task === "classification" && (
        <Pair>
          {cv && <WrongSamples cv={cv} />}
          <ClassFigures sets={cv ? validated : training} />
        </Pair>
      )}
    </>
  );
}
