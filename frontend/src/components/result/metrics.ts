import type { Schemas } from "@/lib/client";
import { formatMetric } from "@/lib/format";

import { useResult } from "./context";
import type { Metrics } from "./predictions";

export type Metric = Schemas["MetricChoice"];

/** The metrics of this result's task. The first is the headline's. */
export function useMetrics(): Metric[] {
  const { catalog, result } = useResult();
  return catalog.metrics.filter(({ task }) => task === result.task);
}

/** Null where it is undefined, or where the result is older than the metric. */
export function figure(
  figures: Metrics | Record<string, number | null> | null | undefined,
  { name, training_name }: Metric,
): number | null {
  const values = (figures ?? {}) as Record<string, unknown>;
  const value = values[name] ?? values[training_name ?? name];
  return typeof value === "number" ? value : null;
}

export function metricColumn<Row>(metric: Metric, of: (row: Row) => Parameters<typeof figure>[0]) {
  const format = (value: number) => formatMetric(metric, value);
  return { header: metric.label, value: (row: Row) => figure(of(row), metric), format };
}
