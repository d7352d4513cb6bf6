import { useMemo } from "react";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { pointColumns } from "@/components/result/columns";
import { type Result, useResult } from "@/components/result/context";
import { Pair } from "@/components/result/Pair";
import { useOutOfFold } from "@/components/result/queries";
import { ResultFigure } from "@/components/result/ResultFigure";
import { SELECT_COLUMN } from "@/components/result/selection";
import { useFoldSwitch } from "@/components/result/useFoldSwitch";
import type { Schemas } from "@/lib/client";
import { formatPercent } from "@/lib/format";

import { Loadings } from "../Loadings";

type Scores = Schemas["ScorePlot"];

function variancePerAxis({ explained_variance, score_plot }: Result) {
  let cumulative = 0;
  return (explained_variance ?? score_plot?.explained_variance ?? []).map((share, index) => ({
    axis: score_plot?.axes[index] ?? `PC${index + 1}`,
    share,
    cumulative: (cumulative += share),
  }));
}

export function ScoresTab() {
  const { result } = useResult();
  const { outOfFold, control } = useFoldSwitch();
  const folds = useOutOfFold(outOfFold).data?.result;
  const scores = result.score_plot;
  if (!scores) return null;
  const training = result.training ? "Scores of the training data" : "Scores";
  return (
    <>
      <ResultFigure
        name="scores"
        options={{ out_of_fold: outOfFold }}
        controls={control}
        height={520}
      />
      {result.model.s_plot && <ResultFigure name="s-plot" height={420} />}
      <Loadings />
      {scores.axes.length > 1 && (
        <Pair>
          <ResultFigure name="variance" height={320} />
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
      {outOfFold ? (
        folds && <ScoreTable title="Out-of-fold scores" {...folds} />
      ) : (
        <ScoreTable title={training} scores={scores} />
      )}
    </>
  );
}

/** `indices` are those of the training rows that `scores` places; by default, all. */
function ScoreTable(props: { title: string; scores: Scores; indices?: number[] }) {
  const { title, scores, indices } = props;
  const { request, training_predictions: all } = useResult().result;
  const rows = useMemo(
    () =>
      (indices?.flatMap((index) => all[index] ?? []) ?? all).map((point, index) => ({
        ...point,
        index,
      })),
    [all, indices],
  );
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
