import { Alert, Badge, Button, Group, Paper, Progress, Stack, Text } from "@mantine/core";
import { CircleAlert } from "lucide-react";

import { ActionButton, Lead, LinkButton, PlainButton } from "@/components/kit";
import { Notices } from "@/components/Notices";
import { Panel } from "@/components/Page";
import { useRerun } from "@/components/result/context";
import { type Analysis } from "@/lib/analysis";
import { count, formatPercent, formatTimeLeft } from "@/lib/format";
import { isPending, useWorkActions } from "@/lib/work";

import { dialogAddress } from "./AnalysisMenu";

interface Props {
  analysis: Analysis;
  editable: boolean;
}

/** An analysis that has no result: one that is waiting, running, failed or cancelled. */
export function Unfinished({ analysis, editable }: Props) {
  const { preliminary } = analysis;
  return (
    <>
      {preliminary && (
        <Panel label="Result so far">
          <Badge color={isPending(analysis) ? undefined : "gray"}>
            {isPending(analysis) ? "Awaiting its p-value" : "Without a p-value"}
          </Badge>
          <Lead>{preliminary.summary}</Lead>
          <Notices notices={preliminary.notices} />
        </Panel>
      )}
      <State analysis={analysis} editable={editable} />
    </>
  );
}

function activity({ status, preliminary, request }: Analysis): string {
  if (status === "queued") return "Waiting for a free worker";
  return preliminary ? `Running ${count(request.n_permutations, "permutation")}` : "Running";
}

function State({ analysis, editable }: Props) {
  const { preliminary, progress, status } = analysis;
  const left = status === "running" && formatTimeLeft(analysis.seconds_left);
  const { cancel } = useWorkActions("analysis", analysis.id);
  const rerun = useRerun(analysis);
  return (
    <Paper withBorder py={56} px="md">
      {isPending(analysis) ? (
        <Stack maw={520} mx="auto" gap="sm">
          <Group justify="space-between">
            <Text role="status" fw={600}>
              {activity(analysis)}
            </Text>
            <Text>{[formatPercent(progress), left].filter(Boolean).join(", ")}</Text>
          </Group>
          <Progress
            aria-label="Progress"
            value={100 * analysis.progress}
            transitionDuration={400}
          />
          <Group justify="space-between">
            <Text c="dimmed" flex={1}>
              The analysis goes on if you leave this page.
              {preliminary &&
                " Figures and predictions come with the p-value. Cancelling keeps the answer above."}
            </Text>
            {editable && <ActionButton action={cancel}>Cancel analysis</ActionButton>}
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
              {preliminary &&
                " Its answer stands; run it without permutations for its figures and its model."}
            </Text>
          )}
          {editable && (
            <Group gap="xs" justify="center">
              {preliminary && (
                <Button
                  disabled={rerun.isPending}
                  onClick={() => rerun.mutate({ n_permutations: 0 })}
                >
                  Run without permutations
                </Button>
              )}
              <LinkButton
                to={dialogAddress(analysis)}
                variant={preliminary ? "default" : undefined}
              >
                Change the settings
              </LinkButton>
              <PlainButton loading={rerun.isPending} onClick={() => rerun.mutate({})}>
                Run again
              </PlainButton>
            </Group>
          )}
        </Stack>
      )}
    </Paper>
  );
}
