import { Alert, Button, Group, Paper, Progress, Stack, Text } from "@mantine/core";
import { CircleAlert } from "lucide-react";
import { Link } from "react-router";

import { useRerun } from "@/components/result/context";
import { type Analysis, useAnalysisActions } from "@/lib/analysis";
import { formatPercent } from "@/lib/format";
import { isPending } from "@/lib/work";

import { dialogAddress } from "./AnalysisMenu";

/** An analysis that has no result: one that is waiting, running, failed or cancelled. */
export function Unfinished({ analysis, editable }: { analysis: Analysis; editable: boolean }) {
  const { cancel } = useAnalysisActions(analysis.id);
  const rerun = useRerun(analysis);
  return (
    <Paper withBorder py={56} px="md">
      {isPending(analysis) ? (
        <Stack maw={520} mx="auto" gap="sm">
          <Group justify="space-between">
            <Text role="status" fw={600}>
              {analysis.status === "queued" ? "Waiting for a free worker" : "Running"}
            </Text>
            <Text>{formatPercent(analysis.progress)}</Text>
          </Group>
          <Progress
            aria-label="Progress"
            value={100 * analysis.progress}
            transitionDuration={400}
          />
          <Group justify="space-between">
            <Text c="dimmed">The analysis goes on if you leave this page.</Text>
            {editable && (
              <Button variant="default" loading={cancel.isPending} onClick={() => cancel.mutate()}>
                Cancel analysis
              </Button>
            )}
          </Group>
        </Stack>
      ) : (
        <Stack maw={620} mx="auto" align="center">
          {analysis.status === "failed" ? (
            <Alert
              color="red"
              title="The analysis failed"
              icon={<CircleAlert size={18} />}
              w="100%"
              style={{ overflowWrap: "anywhere" }}
            >
              {analysis.error}
            </Alert>
          ) : (
            <Text role="status" fw={600}>
              This analysis was cancelled.
            </Text>
          )}
          {editable && (
            <Group gap="xs">
              <Button component={Link} to={dialogAddress(analysis)}>
                Change the settings
              </Button>
              <Button variant="default" loading={rerun.isPending} onClick={() => rerun.mutate({})}>
                Run again
              </Button>
            </Group>
          )}
        </Stack>
      )}
    </Paper>
  );
}
