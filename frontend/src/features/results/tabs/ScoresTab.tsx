import { useMemo } from "react";

import { type Column, DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import type { Schemas } from "@/lib/client";
import { formatPercent } from "@/lib/format";

import { Loadings } from "../../diagnostics/Loadings";
import { ScoresOrOutOfFold } from "../../diagnostics/ScoresOrOutOfFold";
import { ClassName } from "../ClassName";
import { useResult } from "../context";
import { Pair } from "../Pair";
import { ExplainedVariance, variancePerAxis } from "../plots/ExplainedVariance";
import { formatRows, rowsOf } from "../predictions";
import { SELECT_COLUMN } from "../selection";

type Scores = Schemas["ScorePlot"];

const FITTED =
  "The axes were fitted to these very rows and their labels, so they look better ordered than new samples will.";
const CAPTIONS: Record<Scores["kind"], string> = {
  lda: `Training data on the final model's discriminant axes. ${FITTED}`,
  pls: `Training data on the final model's latent variables. ${FITTED}`,
  pca: "Training data on the principal components of the features that reach the model.",
};

export function ScoresTab() {
  const { result } = useResult();
  const scores = result.score_plot;
  if (!scores) return null;
  const explores = result.task === "exploration";
  return (
    <>
      <ScoresOrOutOfFold
        title={explores ? "Scores" : "Scores of the training data"}
        caption={
          explores
            ? "The preprocessed rows on their principal components. The label only colours them."
            : CAPTIONS[scores.kind]
        }
        scores={scores}
        points={result.training_predictions}
      />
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
      <ScoreTable scores={scores} />
    </>
  );
}

function ScoreTable({ scores }: { scores: Scores }) {
  const { training_predictions: points, request } = useResult().result;
  const rows = useMemo(() => points.map((point, index) => ({ ...point, index })), [points]);
  type Row = (typeof rows)[number];
  const label: Column<Row> = {
    header: request.label_column ?? "",
    value: (row) => row.true,
    render: (row) => row.true !== null && <ClassName name={row.true} />,
  };
  return (
    <Section title="Scores by row">
      <DataTable<Row>
        label="Scores by row"
        rows={rows}
        pageSize={10}
        columns={[
          { header: "Sample", value: (row) => row.sample },
          { header: "Rows", value: (row) => formatRows(rowsOf(row)) },
          ...(request.label_column ? [label] : []),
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
