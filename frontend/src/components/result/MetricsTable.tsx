import { Text } from "@mantine/core";

import { type Column, DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { formatMetric } from "@/lib/format";

import { figure, type Metric, useMetrics } from "./metrics";

interface FigureColumn {
  header: string;
  /** One line on what the column holds. */
  help?: string;
  figures: Parameters<typeof figure>[0];
  strong?: boolean;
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
        <Text span size="xs" c="dimmed">
          {metric.help}
        </Text>
      </>
    ),
  };
  const figures = shown.map(({ header, help, figures, strong }): Column<Metric> => ({
    header,
    help,
    value: (metric) => figure(figures, metric),
    render: (metric) => (
      <Text span fw={strong ? 700 : undefined} textWrap="nowrap">
        {formatMetric(metric, figure(figures, metric))}
      </Text>
    ),
  }));
  return (
    <Section title={title}>
      <DataTable label={title} rows={metrics} columns={[name, ...figures]} />
      <Text
        component="ul"
        size="xs"
        c="dimmed"
        p={0}
        mt={-28}
        mr={70}
        style={{ listStyle: "none" }}
      >
        {shown.map(
          ({ header, help }) =>
            help && (
              <li key={header}>
                <b>{header}:</b> {help}
              </li>
            ),
        )}
      </Text>
    </Section>
  );
}
