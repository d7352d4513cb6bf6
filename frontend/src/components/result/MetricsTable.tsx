import { Text } from "@mantine/core";

import { type Column, DataTable } from "@/components/DataTable";
import { Hint } from "@/components/kit";
import { Section } from "@/components/Page";
import { formatMetric } from "@/lib/format";

import { figure, type Metric, useMetrics } from "./metrics";
import type { Metrics } from "./predictions";

interface FigureColumn {
  header: string;
  /** One line on what the column holds. */
  help?: string;
  figures: Parameters<typeof figure>[0];
  strong?: boolean;
  /** Gives a figure the name that chemists know it by there, such as RMSECV. */
  source?: "training" | "cv" | "test";
}

/** A column for samples and one for rows, or a single one where each sample is one row. */
export function byUnit(
  name: string,
  record: { per_sample: Metrics | null; pooled: Metrics; verdict_unit?: string } | null | undefined,
  source: FigureColumn["source"],
  help: { sample: string; row: string },
): FigureColumn[] {
  if (!record) return [];
  const { per_sample, pooled, verdict_unit = "sample" } = record;
  const rows = { source, help: help.row, figures: pooled };
  if (!per_sample || per_sample.n === pooled.n) return [{ ...rows, header: name, strong: true }];
  const strong = verdict_unit === "sample";
  return [
    { source, help: help.sample, figures: per_sample, header: `${name}, per sample`, strong },
    { ...rows, header: `${name}, pooled`, strong: !strong },
  ];
}

/** Every metric of the task, explained, with a column for each way of measuring it. */
export function MetricsTable({ title, columns }: { title: string; columns: FigureColumn[] }) {
  const metrics = useMetrics();
  const shown = columns.filter((column) => column.figures);
  const name: Column<Metric> = {
    header: "Metric",
    value: (metric) => metric.label,
    render: (metric) => (
      <>
        <Text span fw={500} mr={8}>
          {metric.label}
        </Text>{" "}
        <Hint span visibleFrom="xs">
          {metric.help}
        </Hint>
      </>
    ),
  };
  const figures = shown.map(({ header, help, figures, strong, source }): Column<Metric> => ({
    header,
    help,
    value: (metric) => figure(figures, metric),
    render: (metric) => (
      <Text span fw={strong ? 700 : undefined} textWrap="nowrap">
        {source && metric.set_labels[source] && (
          <Hint span fw={400}>
            {metric.set_labels[source]}{" "}
          </Hint>
        )}
        {formatMetric(metric, figure(figures, metric))}
      </Text>
    ),
  }));
  return (
    <Section title={title}>
      <DataTable label={title} rows={metrics} columns={[name, ...figures]} />
      <Hint component="ul" p={0} mt={-28} mr={70} style={{ listStyle: "none" }}>
        {shown.map(
          ({ header, help }) =>
            help && (
              <li key={header}>
                <b>{header}:</b> {help}
              </li>
            ),
        )}
      </Hint>
    </Section>
  );
}
