import { Anchor, Divider, Group, Paper, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { NoticeLine } from "@/components/NoticeLine";
import { type Result, useResult } from "@/components/result/context";
import { ACCURACY, figure, RMSE } from "@/components/result/metrics";
import { validatedSets } from "@/components/result/predictions";
import { useDiagnostics } from "@/components/result/queries";
import { count, formatNumber, formatPercent } from "@/lib/format";

interface KeyFigure {
  label: string;
  value: string;
  note: ReactNode;
}

function keyFigures(result: Result): KeyFigure[] {
  const { cv, holdout, permutation, training, task } = result;
  const metric = task === "regression" ? RMSE : ACCURACY;
  const name = task === "regression" ? "RMSE" : "accuracy";
  const [headline, other] = validatedSets(result);
  // With replicates, samples and rows score differently, and training figures count rows.
  const by = (unit?: string) => (other ? ` by ${unit}` : "");
  const range = (interval: { low: number; high: number } | null) => {
    const format =
      task === "regression" ? formatNumber : (share: number) => formatPercent(share, 0);
    return interval ? `95% interval ${format(interval.low)} to ${format(interval.high)}` : "";
  };
  const figures = [
    cv && {
      label: `Cross-validated ${name}${by(headline?.unit)}`,
      value: metric.format(figure(headline?.metrics, metric)),
      note: range(cv.interval),
    },
    holdout && {
      label: `Hold-out ${name}`,
      value: metric.format(figure(holdout.per_sample ?? holdout.pooled, metric)),
      note: range(holdout.interval),
    },
    cv && {
      label: "Without a model",
      value: metric.format(cv.baseline),
      note: `always answering the ${task === "regression" ? "mean" : "largest class"}`,
    },
    permutation && {
      label: "Permutation test",
      value: `p = ${formatP(permutation.p_value)}`,
      note: count(permutation.n_permutations, "permutation"),
    },
    training && {
      label: `Training ${name}${by("row")}`,
      value: metric.format(figure(training, metric)),
      note:
        other && cv
          ? `cross-validated: ${metric.format(figure(cv.pooled, metric))}`
          : "on rows that the model has seen",
    },
  ];
  return figures.filter((each) => each !== null);
}

/** A few bad rows can double the error, and nobody opens the Outliers tab without a reason. */
function useOutlierFigure(): KeyFigure[] {
  const { analysis } = useResult();
  const flagged = useDiagnostics().data?.result?.outliers?.flagged ?? [];
  const n = flagged.filter(({ is_outlier }) => is_outlier).length;
  const note = (
    <Anchor component={Link} to={`/analyses/${analysis.id}/outliers`} inherit underline="always">
      see what stands out
    </Anchor>
  );
  return n > 0 ? [{ label: "Outliers", value: count(n, "row"), note }] : [];
}

export function formatP(p: number): string {
  return String(Number(p.toPrecision(3)));
}

/** The answer in words, its key figures, and what the reader should know about it. */
export function Answer() {
  const { result } = useResult();
  const outliers = useOutlierFigure();
  const figures = result.training ? [...keyFigures(result), ...outliers] : [];
  const notices = result.notices.toSorted((a, b) => b.level.localeCompare(a.level));
  return (
    <Paper component="section" aria-label="Answer" withBorder p="md">
      <Stack gap="sm">
        <Text size="lg" maw={1000} lh={1.45} style={{ overflowWrap: "anywhere" }}>
          {result.summary}
        </Text>
        {figures.length > 0 && (
          <Group component="dl" m={0} gap="4px 44px" align="start">
            {figures.map(({ label, value, note }, index) => (
              <div key={label}>
                <Text component="dt" size="xs" c="dimmed">
                  {label}
                </Text>
                <Text
                  component="dd"
                  fz={24}
                  lh={1.25}
                  fw={600}
                  c={index === 0 && result.cv ? "var(--mantine-color-anchor)" : undefined}
                >
                  {value}
                </Text>
                <Text component="dd" size="xs" c="dimmed">
                  {note}
                </Text>
              </div>
            ))}
          </Group>
        )}
        {notices.length > 0 && <Divider />}
        {notices.map((notice) => (
          <NoticeLine key={notice.message} notice={notice} />
        ))}
      </Stack>
    </Paper>
  );
}
