import { Divider, Group, Text } from "@mantine/core";
import { useState } from "react";

import { Notes } from "@/components/importer/Notes";
import { Segments } from "@/components/inputs";
import { DownloadButton, Lead, PageLink } from "@/components/kit";
import { Notices } from "@/components/Notices";
import { Panel, Section } from "@/components/Page";
import { Computed } from "@/components/result/Computed";
import { useResult } from "@/components/result/context";
import { ReleaseButton } from "@/components/result/ReleaseButton";
import { ResultFigure } from "@/components/result/ResultFigure";
import { api, type Schemas } from "@/lib/client";
import { count, formatDate, formatInteger } from "@/lib/format";
import { useWork, WAIT } from "@/lib/work";

import { ExternalTest } from "./ExternalTest";
import { PlateVerdicts } from "./PlateVerdicts";
import { type Predictions } from "./verdict";
import { VerdictTable } from "./VerdictTable";

const LEVELS = { samples: "Samples", rows: "Rows" };

const MOST_ROWS_LISTED = 20_000;

/** Whole, unless that would be too much for a browser. */
async function readPrediction(prediction_id: string, signal: AbortSignal) {
  const read = (abridge: boolean) =>
    api.GET("/api/predictions/{prediction_id}", {
      params: { path: { prediction_id }, query: { ...WAIT, abridge } },
      signal,
    });
  const short = await read(true);
  const nRows = short.data?.abridged?.rows;
  return nRows && nRows <= MOST_ROWS_LISTED ? read(false) : short;
}

export function PredictionView({ id }: { id: string }) {
  const query = useWork(["prediction", id], (signal) => readPrediction(id, signal));
  const run = query.data;
  const notes = run?.notes ?? [];
  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <PageLink to={{ search: "" }} flex="none">
          All predictions
        </PageLink>
        {run && (
          <Text c="dimmed" truncate>
            / {run.name} · {count(run.n_samples, "sample")}, {count(run.n_rows, "row")} ·{" "}
            {formatDate(run.created_at)}
          </Text>
        )}
      </Group>
      <Computed query={query} label="Predicting">
        {(predictions) => (
          <Finished {...{ id, predictions, notes }} lengths={run?.abridged ?? {}} />
        )}
      </Computed>
    </>
  );
}

interface FinishedProps {
  id: string;
  predictions: Predictions;
  notes: Schemas["Note"][];
  /** Of the lists that are cut short. */
  lengths: Record<string, number>;
}

function Finished({ id, predictions, notes, lengths }: FinishedProps) {
  const { summary, notices, rows, samples, external_test } = predictions;
  const [level, setLevel] = useState<keyof typeof LEVELS>("samples");
  const hasScores = useResult().result.score_plot !== null;
  const hasReplicates = (lengths.rows ?? rows.length) > (lengths.samples ?? samples.length);
  const combined =
    predictions.task === "regression"
      ? "A sample's value is the mean of its replicates."
      : "A sample's class is the majority of its replicates.";
  return (
    <>
      <Panel label="Answer">
        <Lead>{summary}</Lead>
        {notices.length + notes.length > 0 && <Divider />}
        <Notices notices={notices} />
        {notices.some(({ code }) => code === "other_instrument") && (
          <Group>
            <ReleaseButton toTransfer />
          </Group>
        )}
        {notes.length > 0 && <Notes notes={notes} />}
      </Panel>
      <Section
        title="Predictions"
        description={`Past a distance of 1 the model's answer is not to be trusted. That limit was set on ${count(predictions.n_calibration_samples, "held-out training sample")}, so that about 95% of ordinary new ones pass. ${hasReplicates && predictions.task !== "exploration" ? combined : ""}`}
        actions={
          <>
            {hasReplicates && (
              <Segments label="List by" data={LEVELS} value={level} onChange={setLevel} />
            )}
            <DownloadButton
              name="Predictions"
              href={`/api/predictions/${id}/results.csv?level=${level}`}
            />
          </>
        }
      >
        {lengths[level] && (
          <Text c="dimmed" mb="xs">
            These are the first {predictions[level].length} of {formatInteger(lengths[level])}{" "}
            {level}. The download has them all.
          </Text>
        )}
        <VerdictTable label="Predictions" entries={predictions[level]} />
      </Section>
      {!lengths.samples && <PlateVerdicts id={id} predictions={predictions} />}
      {hasScores && (
        <ResultFigure
          name="new-scores"
          options={{ prediction: id, unit: level === "rows" ? "row" : "sample" }}
          height={520}
        />
      )}
      {external_test && (
        <ExternalTest id={id} test={external_test} rows={lengths.rows ? [] : rows} />
      )}
    </>
  );
}
