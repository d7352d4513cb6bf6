import { Anchor, Divider, Group, Paper, SegmentedControl, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";

import { DownloadButton } from "@/components/DownloadButton";
import { Notes } from "@/components/importer/Notes";
import { NoticeLine } from "@/components/NoticeLine";
import { Section } from "@/components/Page";
import { Computed } from "@/components/result/Computed";
import { useResult } from "@/components/result/context";
import { ResultFigure } from "@/components/result/ResultFigure";
import { api, type Schemas } from "@/lib/client";
import { count, formatDate } from "@/lib/format";
import { useWork, WAIT } from "@/lib/work";

import { ExternalTest } from "./ExternalTest";
import { PlateVerdicts } from "./PlateVerdicts";
import { type Predictions } from "./verdict";
import { VerdictTable } from "./VerdictTable";

type Level = "samples" | "rows";

export function PredictionView({ id }: { id: string }) {
  const query = useWork(["prediction", id], (signal) =>
    api.GET("/api/predictions/{prediction_id}", {
      params: { path: { prediction_id: id }, query: WAIT },
      signal,
    }),
  );
  const run = query.data;
  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <Anchor component={Link} to={{ search: "" }} flex="none">
          All predictions
        </Anchor>
        {run && (
          <Text c="dimmed" truncate>
            / {run.name} · {count(run.n_samples, "sample")}, {count(run.n_rows, "row")} ·{" "}
            {formatDate(run.created_at)}
          </Text>
        )}
      </Group>
      <Computed query={query} label="Predicting">
        {(predictions) => <Finished id={id} predictions={predictions} notes={run?.notes ?? []} />}
      </Computed>
    </>
  );
}

function Finished(props: { id: string; predictions: Predictions; notes: Schemas["Note"][] }) {
  const { id, predictions, notes } = props;
  const { summary, notices, rows, samples, external_test } = predictions;
  const [level, setLevel] = useState<Level>("samples");
  const hasScores = useResult().result.score_plot !== null;
  const hasReplicates = rows.length > samples.length;
  const combined =
    predictions.task === "regression"
      ? "A sample's value is the mean of its replicates."
      : "A sample's class is the majority of its replicates.";
  return (
    <>
      <Paper component="section" aria-label="Answer" withBorder p="md">
        <Stack gap="sm">
          <Text size="lg" maw={1000} lh={1.45} style={{ overflowWrap: "anywhere" }}>
            {summary}
          </Text>
          {notices.length + notes.length > 0 && <Divider />}
          {notices.map((notice) => (
            <NoticeLine key={notice.code} notice={notice} />
          ))}
          {notes.length > 0 && <Notes notes={notes} />}
        </Stack>
      </Paper>
      <Section
        title="Predictions"
        description={`Past a distance of 1 the model's answer is not to be trusted. That limit was set on ${count(predictions.n_calibration_samples, "held-out training sample")}, so that about 95% of ordinary new ones pass. ${hasReplicates && predictions.task !== "exploration" ? combined : ""}`}
        actions={
          <>
            {hasReplicates && (
              <SegmentedControl<Level>
                size="xs"
                aria-label="List by"
                value={level}
                onChange={setLevel}
                data={[
                  { value: "samples", label: "Samples" },
                  { value: "rows", label: "Rows" },
                ]}
              />
            )}
            <DownloadButton
              name="Predictions"
              href={`/api/predictions/${id}/results.csv?level=${level}`}
            />
          </>
        }
      >
        <VerdictTable label="Predictions" entries={predictions[level]} />
      </Section>
      <PlateVerdicts id={id} predictions={predictions} />
      {hasScores && (
        <ResultFigure
          name="new-scores"
          options={{ prediction: id, unit: level === "rows" ? "row" : "sample" }}
          height={520}
        />
      )}
      {external_test && <ExternalTest id={id} test={external_test} rows={rows} />}
    </>
  );
}
