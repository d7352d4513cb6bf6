import { Divider, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

import { Hint, Lead, PageLink } from "@/components/kit";
import { Notices } from "@/components/Notices";
import { Panel } from "@/components/Page";
import { type Result, useResult } from "@/components/result/context";
import { figure, type Metric, useMetrics } from "@/components/result/metrics";
import { validatedSets } from "@/components/result/predictions";
import { useDiagnostics, useLines } from "@/components/result/queries";
import { api, useFresh } from "@/lib/client";
import { count, formatMetric } from "@/lib/format";

interface KeyFigure {
  label: string;
  value: string;
  note: ReactNode;
}

function keyFigures(result: Result, metric: Metric): KeyFigure[] {
  const { cv, holdout, permutation, training, task } = result;
  const name = metric.is_share ? metric.label.toLowerCase() : metric.label;
  const format = (value: number | null) => formatMetric(metric, value);
  const [headline, other] = validatedSets(result);
  // With replicates, samples and rows score differently, and training figures count rows.
  const by = (unit?: string) => (other ? ` by ${unit}` : "");
  const range = (interval: { low: number; high: number } | null) =>
    interval ? `95% interval ${format(interval.low)} to ${format(interval.high)}` : "";
  const marks = (figures: "cv" | "holdout") => {
    const found = result.notices.flatMap(({ caveat }) =>
      caveat?.applies_to.includes(figures) ? caveat.mark : [],
    );
    return found.length > 0 ? ` (${[...new Set(found)].join(", ")})` : "";
  };
  const figures = [
    cv && {
      label: `Cross-validated ${name}${by(headline?.unit)}${marks("cv")}`,
      value: format(figure(headline?.metrics, metric)),
      note: range(cv.interval),
    },
    holdout && {
      label: `Hold-out ${name}${marks("holdout")}`,
      value: format(figure(holdout.per_sample ?? holdout.pooled, metric)),
      note: range(holdout.interval),
    },
    cv && {
      label: "Without a model",
      value: format(cv.baseline),
      note: `always answering the ${task === "regression" ? "mean" : "largest class"}`,
    },
    permutation && {
      label: "Permutation test",
      value: `p = ${formatP(permutation.p_value)}`,
      note: count(permutation.n_permutations, "permutation"),
    },
    training && {
      label: `Training ${name}${by("row")}`,
      value: format(figure(training, metric)),
      note:
        other && cv
          ? `cross-validated: ${format(figure(cv.pooled, metric))}`
          : "on rows that the model has seen",
    },
  ];
  return figures.filter((each) => each !== null);
}

/** A few bad rows can double the error, and nobody opens the Outliers tab without a reason. */
function useOutlierFigure(): KeyFigure[] {
  const { analysis } = useResult();
  const any = useDiagnostics().data?.result?.outliers?.flagged[0]?.is_outlier ?? false;
  const n = useLines("distances", { only: "outliers", limit: 1 }, any).data?.result?.total ?? 0;
  const note = (
    <PageLink to={`/analyses/${analysis.id}/outliers`} inherit underline="always">
      see what stands out
    </PageLink>
  );
  return n > 0 ? [{ label: "Outliers", value: count(n, "row"), note }] : [];
}

/** A method picked from several looks a little better than it is. */
function usePlace() {
  const analysis_id = useResult().analysis.id;
  return useFresh(["place", analysis_id], () =>
    api.GET("/api/analyses/{analysis_id}/place", { params: { path: { analysis_id } } }),
  ).data;
}

export function formatP(p: number): string {
  return String(Number(p.toPrecision(3)));
}

/** The answer in words, its key figures, and what the reader should know about it. */
export function Answer() {
  const { result } = useResult();
  const outliers = useOutlierFigure();
  const [metric] = useMetrics();
  const figures = metric ? [...keyFigures(result, metric), ...outliers] : [];
  const place = usePlace();
  const notices = [...result.notices, ...(place ? [place] : [])].sort((a, b) =>
    b.level.localeCompare(a.level),
  );
  return (
    <Panel label="Answer">
      <Lead>{result.summary}</Lead>
      {figures.length > 0 && (
        <Group component="dl" m={0} gap="12px 44px" align="start">
          {figures.map(({ label, value, note }, index) => (
            <div key={label}>
              <Hint component="dt">{label}</Hint>
              <Text
                component="dd"
                fz={24}
                lh={1.25}
                fw={600}
                c={index === 0 && result.cv ? "var(--mantine-color-anchor)" : undefined}
              >
                {value}
              </Text>
              <Hint component="dd">{note}</Hint>
            </div>
          ))}
        </Group>
      )}
      {notices.length > 0 && <Divider />}
      <Notices notices={notices} />
    </Panel>
  );
}
