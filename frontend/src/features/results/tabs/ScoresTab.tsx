import { field, shareField, TableSection } from "@/components/DataTable";
import { DownloadButton } from "@/components/kit";
import { Pair, Section } from "@/components/Page";
import { pointColumns } from "@/components/result/columns";
import { Computed } from "@/components/result/Computed";
import { type Result, useResult } from "@/components/result/context";
import { LinesTable } from "@/components/result/LinesTable";
import type { Line } from "@/components/result/queries";
import { useDiagnostics } from "@/components/result/queries";
import { ResultFigure } from "@/components/result/ResultFigure";
import { SELECT_COLUMN } from "@/components/result/selection";
import { useFoldSwitch } from "@/components/result/useFoldSwitch";
import type { Schemas } from "@/lib/client";
import { downloadCsv } from "@/lib/download";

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
  const folds = useFoldSwitch();
  const scores = result.score_plot;
  if (!scores) return null;
  const training = result.training ? "Scores of the training data" : "Scores";
  const label = `${folds.options.out_of_fold ? "Out-of-fold scores" : training}, by row`;
  return (
    <>
      <ResultFigure name="scores" {...folds} height={520} />
      {result.model.s_plot && <ResultFigure name="s-plot" height={420} />}
      <Loadings />
      {scores.axes.length > 1 && (
        <Pair>
          <ResultFigure name="variance" height={320} />
          <TableSection
            title="Variance by axis"
            rows={variancePerAxis(result)}
            pageSize={10}
            columns={[
              field("Axis", "axis"),
              shareField("Explained", "share"),
              shareField("Cumulative", "cumulative"),
            ]}
          />
        </Pair>
      )}
      <Section title={label}>
        <LinesTable
          name="scores"
          options={folds.options}
          label={label}
          pageSize={10}
          columns={[
            ...pointColumns(result.request.label_column),
            ...scores.axes.map((header, axis) => ({
              header,
              value: ({ coordinates }: Line) => coordinates?.[axis],
              order: `coordinates.${axis}`,
            })),
            SELECT_COLUMN,
          ]}
        />
      </Section>
    </>
  );
}

function Loadings() {
  const { features } = useResult().result.model;
  const save = ({ axes, values }: Schemas["Loadings"]) => {
    const lines = features.map((name, index) => [name, ...values.map((of) => of[index])]);
    downloadCsv([["Feature", ...axes], ...lines], "Loadings");
  };
  return (
    <Computed query={useDiagnostics()} label="Computing loadings" height={480}>
      {({ loadings }) =>
        loadings && (
          <ResultFigure
            name="loadings"
            actions={<DownloadButton ml="auto" name="Loadings" onClick={() => save(loadings)} />}
          />
        )
      }
    </Computed>
  );
}
