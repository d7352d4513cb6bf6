import { useMemo } from "react";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { pointColumns } from "@/components/result/columns";
import { Computed } from "@/components/result/Computed";
import { useResult } from "@/components/result/context";
import { Pair } from "@/components/result/Pair";
import { ScorePlot } from "@/components/result/plots/ScorePlot";
import type { Point } from "@/components/result/predictions";
import { SELECT_COLUMN } from "@/components/result/selection";
import { describeFolds, useFoldSwitch } from "@/components/result/useFoldSwitch";
import type { Schemas } from "@/lib/client";
import { formatPercent } from "@/lib/format";

import { ExplainedVariance, variancePerAxis } from "../plots/ExplainedVariance";
import { Loadings } from "../plots/Loadings";

type Scores = Schemas["ScorePlot"];

const FITTED =
  "The axes were fitted to these very rows and their labels, so they look better ordered than new samples will.";
const CAPTIONS: Record<Scores["kind"], string> = {
  lda: `Training data on the final model's discriminant axes. ${FITTED}`,
  pls: `Training data on the final model's latent variables. ${FITTED}`,
  pca: "Training data on the principal components of the features that reach the model.",
};
const OUT_OF_FOLD =
  "Each row as placed by the model of the fold that held it out, turned onto the final axes by that fold's training rows alone. This is how new samples will scatter.";

export function ScoresTab() {
  const { result } = useResult();
  const { outOfFold, query, points, control } = useFoldSwitch();
  const scores = result.score_plot;
  if (!scores) return null;
  const explores = result.task === "exploration";
  const training = {
    title: explores ? "Scores" : "Scores of the training data",
    caption: explores
      ? "The preprocessed rows on their principal components. The label only colours them."
      : CAPTIONS[scores.kind],
    scores,
    points: result.training_predictions,
  };
  const folds = query.data?.result;
  // One plot for both, so that the chosen axes stay when the points change.
  const shown = !outOfFold
    ? training
    : folds && {
        title: "Out-of-fold scores",
        caption: OUT_OF_FOLD + describeFolds(folds, result.request.cv_repeats),
        scores: folds.scores,
        points,
      };
  return (
    <>
      {shown ? (
        <ScorePlot {...shown} controls={control} />
      ) : (
        <Computed query={query} label="Fitting each fold again" height={640} controls={control}>
          {() => null}
        </Computed>
      )}
      <Loadings />
      {scores.axes.length > 1 && (
        <Pair>
          <ExplainedVariance height={320} />
          <Section title="Variance by axis">
            <DataTable
              label="Variance by axis"
              rows={variancePerAxis(result)}
              pageSize={10}
              columns={[
                { header: "Axis", value: ({ axis }) => axis },
                { header: "Explained", value: ({ share }) => share, format: formatPercent },
                {
                  header: "Cumulative",
                  value: ({ cumulative }) => cumulative,
                  format: formatPercent,
                },
              ]}
            />
          </Section>
        </Pair>
      )}
      {shown && <ScoreTable {...shown} />}
    </>
  );
}

function ScoreTable({ title, scores, points }: { title: string; scores: Scores; points: Point[] }) {
  const { request } = useResult().result;
  const rows = useMemo(() => points.map((point, index) => ({ ...point, index })), [points]);
  type Row = (typeof rows)[number];
  const label = `${title}, by row`;
  return (
    <Section title={label}>
      <DataTable<Row>
        label={label}
        rows={rows}
        pageSize={10}
        columns={[
          ...pointColumns(request.label_column),
          ...scores.axes.map((header, axis) => ({
            header,
            value: (row: Row) => scores.coordinates[axis]?.[row.index],
          })),
          SELECT_COLUMN,
        ]}
      />
    </Section>
  );
}
