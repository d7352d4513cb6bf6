import { type Column, TableSection } from "@/components/DataTable";
import { Pair } from "@/components/Page";
import { type Result, useResult } from "@/components/result/context";
import { ResultFigure } from "@/components/result/ResultFigure";
import { formatInteger } from "@/lib/format";

export function clusteringOf(result: Result) {
  return result.kind === "unsupervised" ? result.clustering : null;
}

export function HeatMapTab() {
  return <ResultFigure name="heat-map" height={760} />;
}

export function ClustersTab() {
  const { result } = useResult();
  const clustering = clusteringOf(result);
  if (!clustering) return null;
  const { training_predictions: leaves, request } = result;
  const rowsOf = (leaf: number) => leaves[leaf]?.rows ?? [leaves[leaf]?.row ?? 0];
  const columns: Column<number>[] = [
    { header: "Cluster", value: (leaf) => clustering.clusters[leaf], format: formatInteger },
    { header: "Sample", value: (leaf) => clustering.leaves[leaf] },
    ...(request.label_column
      ? [{ header: request.label_column, value: (leaf: number) => leaves[leaf]?.true }]
      : []),
    request.average_replicates
      ? {
          header: "Rows",
          value: (leaf) =>
            rowsOf(leaf)
              .map((row) => row + 1)
              .join(", "),
        }
      : { header: "Row", value: (leaf) => Number(rowsOf(leaf)[0]) + 1, format: formatInteger },
  ];
  return (
    <Pair>
      {clustering.agreement && <ResultFigure name="clusters" />}
      <TableSection title="Members of each cluster" columns={columns} rows={clustering.order} />
    </Pair>
  );
}
