import { Progress } from "@mantine/core";

import { type Column, field, TableSection } from "@/components/DataTable";
import { Hint, PageLink, Prose } from "@/components/kit";
import { useCatalog } from "@/lib/experiment";
import { formatMetric } from "@/lib/format";

import type { Compared, Comparison } from "./comparison";

function verdict({ standing, reason }: Compared): string | null {
  if (!standing) return reason;
  if (standing.rank === 1) return "Best score";
  return standing.is_behind ? "Clearly behind the best" : "Cannot be told apart from the best";
}

function Verdict({ row }: { row: Compared }) {
  const text = verdict(row);
  if (text === null) {
    const value = 100 * (row.analysis?.progress ?? 0);
    return <Progress aria-label={`Progress of ${row.label}`} value={value} w={200} />;
  }
  const isContender = row.standing?.is_behind === false;
  return (
    <Prose c={isContender ? undefined : "dimmed"} maw={460}>
      {text}
    </Prose>
  );
}

export function Ranking({ comparison }: { comparison: Comparison }) {
  const metric = useCatalog().data?.metrics.find(({ name }) => name === comparison.metric);
  if (!metric) return null;
  const { label, help } = metric;
  const format = (value: number) => formatMetric(metric, value);
  const scores = comparison.methods.flatMap(({ standing }) => standing?.score ?? []);
  const column = comparison.request.group_column;
  const columns: Column<Compared>[] = [
    {
      header: "Method",
      value: (row) => row.label,
      render: ({ analysis, label, standing }) =>
        analysis ? (
          <PageLink to={`/analyses/${analysis.id}`} fw={500}>
            {label}
          </PageLink>
        ) : (
          <>
            {label} {standing && <Hint span>(analysis deleted)</Hint>}
          </>
        ),
    },
    { header: "Rank", value: ({ standing }) => standing?.rank, format: String },
    {
      header: metric.set_labels.cv ?? label,
      value: ({ standing }) => standing?.score,
      format: (score) => formatMetric(metric, score, scores),
    },
    { header: "95% from", value: ({ standing }) => standing?.interval?.low, format },
    { header: "95% to", value: ({ standing }) => standing?.interval?.high, format },
    {
      header: "p against the best",
      value: ({ standing }) => standing?.p_value,
      format: (p) => (p < 0.001 ? "< 0.001" : p.toFixed(3)),
      help: "How often equally good methods would differ this much, allowing for every pair.",
    },
    { header: "Verdict", value: verdict, render: (row) => <Verdict row={row} /> },
    field("Result", "headline"),
  ];
  return (
    <TableSection
      title="Ranking"
      description={`${label} in cross-validation. ${help} The verdict compares two methods ${column ? `over whole groups of “${column}”` : "sample by sample"}, so it can part them where their intervals overlap.`}
      columns={columns}
      rows={comparison.methods}
    />
  );
}
