import { Button, Group, Paper, Text } from "@mantine/core";
import { useState } from "react";

import { TableSection } from "@/components/DataTable";
import { FormDialog } from "@/components/Dialogs";
import { TextField } from "@/components/inputs";
import { PlainButton } from "@/components/kit";
import { useRerun, useResult } from "@/components/result/context";
import { formatRows } from "@/components/result/predictions";
import { useSamplesOf } from "@/components/result/queries";
import { useSelection } from "@/components/result/selection";
import { api, useLasting } from "@/lib/client";
import { count, listing } from "@/lib/format";

/** Follows the page while rows are selected, and offers to run the analysis without them. */
export function SelectionBar() {
  const { analysis, result, experiment } = useResult();
  const { rows, add, clear } = useSelection();
  const rerun = useRerun(analysis, { showsError: true });
  const [reason, setReason] = useState<string>();
  const { samples = [], rows: replicates = [] } = useSamplesOf([...rows]).data ?? {};
  if (rows.size === 0) return null;

  const ofSamples = result.n_samples < result.n_rows || result.request.average_replicates;
  const what =
    count(rows.size, "row") +
    (ofSamples && samples.length > 0 ? ` of ${count(samples.length, "sample")}` : "");
  const exclude = () => {
    const added = [...rows].map((row) => ({ row, reason: reason?.trim(), after_fit: true }));
    return rerun.mutateAsync({ exclusions: [...analysis.submitted.exclusions, ...added] });
  };

  return (
    <Paper
      role="region"
      aria-label="Selection"
      withBorder
      shadow="lg"
      p="xs"
      pl="md"
      pos="sticky"
      bottom={12}
      style={{ zIndex: 100 }}
    >
      <Group gap="xs">
        <Text role="status" flex="1 1 240px" truncate>
          <b>{what} selected:</b> {listing(samples)}
        </Text>
        <Button variant="subtle" onClick={clear}>
          Clear
        </Button>
        {replicates.length > rows.size && (
          <PlainButton onClick={() => add(replicates)}>Add their other replicates</PlainButton>
        )}
        {experiment.can_edit && <Button onClick={() => setReason("")}>Exclude and rerun</Button>}
      </Group>
      {reason !== undefined && (
        <FormDialog
          title={`Exclude ${what}`}
          action="Exclude and rerun"
          disabled={!reason.trim()}
          onSubmit={exclude}
          onClose={() => setReason(undefined)}
        >
          <Text>
            This makes a new analysis without them; the table and this analysis stay as they are.
            Exclude only what went wrong in the measurement: dropping samples because the model
            misses them flatters it.
          </Text>
          <TextField
            label="Reason"
            description="It appears in the report."
            placeholder="Such as: air bubble in the well"
            data-autofocus
            value={reason}
            onChange={setReason}
          />
        </FormDialog>
      )}
    </Paper>
  );
}

/** The rows that this analysis left out, by reason, each with a way to take them back. */
export function ExcludedRows() {
  const { analysis, experiment } = useResult();
  const rerun = useRerun(analysis);
  const { exclusions } = analysis.submitted;
  const params = { path: { analysis_id: analysis.id } };
  const read = () => api.GET("/api/analyses/{analysis_id}/exclusions", { params });
  const named = useLasting(["exclusions", analysis.id], read, { enabled: exclusions.length > 0 });
  if (exclusions.length === 0) return null;
  const samples = new Map(named.data?.map(({ row, sample }) => [row, sample]));
  const samplesOf = (rows: number[]) => [...new Set(rows.flatMap((row) => samples.get(row) ?? []))];
  const groups = [...Map.groupBy(exclusions, ({ reason }) => reason)].map(([reason, each]) => ({
    reason,
    rows: each.map(({ row }) => row).sort((a, b) => a - b),
  }));
  return (
    <TableSection
      title="Excluded rows"
      description={`Every figure here is without ${count(exclusions.length, "row")}.`}
      rows={groups}
      columns={[
        { header: "Samples", value: ({ rows }) => listing(samplesOf(rows), 30) || null },
        { header: "Table rows", value: ({ rows }) => formatRows(rows) },
        { header: "Reason", value: ({ reason }) => reason || null },
        {
          header: "Undo",
          render: ({ reason }) => (
            <PlainButton
              size="compact-xs"
              disabled={!experiment.can_edit || rerun.isPending}
              onClick={() =>
                rerun.mutate({ exclusions: exclusions.filter((each) => each.reason !== reason) })
              }
            >
              Restore and rerun
            </PlainButton>
          ),
        },
      ]}
    />
  );
}
