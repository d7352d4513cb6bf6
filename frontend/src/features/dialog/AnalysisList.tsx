import {
  Anchor,
  Badge,
  Button,
  Group,
  Paper,
  Progress,
  Stack,
  Table,
  Text,
  VisuallyHidden,
} from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { AnalysisMenu } from "@/components/AnalysisMenu";
import { Pager } from "@/components/DataTable";
import { Empty, Loaded } from "@/components/States";
import { type AnalysisSummary, isPending } from "@/lib/analysis";
import { api, unwrap } from "@/lib/client";
import { useExperimentContext } from "@/lib/experiment";
import { formatDate } from "@/lib/format";

const PAGE_SIZE = 25;
const STATUSES: Record<AnalysisSummary["status"], { label: string; color?: string }> = {
  queued: { label: "Queued", color: "gray" },
  running: { label: "Running" },
  completed: { label: "Completed", color: "green" },
  failed: { label: "Failed", color: "red" },
  cancelled: { label: "Cancelled", color: "gray" },
};

export function AnalysisList() {
  const { experiment } = useExperimentContext();
  const [page, setPage] = useState(1);
  const query = useQuery({
    queryKey: ["analyses", experiment.id, page],
    queryFn: () =>
      unwrap(
        api.GET("/api/experiments/{experiment_id}/analyses", {
          params: {
            path: { experiment_id: experiment.id },
            query: { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE },
          },
        }),
      ),
    staleTime: 0,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.items.some(isPending) && 1_000,
  });
  const pages = Math.max(1, Math.ceil((query.data?.total ?? Infinity) / PAGE_SIZE));
  if (page > pages) setPage(pages);

  return (
    <Paper withBorder p="md">
      <Loaded query={query}>
        {({ items, total }) =>
          total === 0 ? (
            <Empty
              title="No analyses yet"
              hint="An analysis tells how well a model will do on samples that it has never seen."
            >
              {experiment.can_edit && (
                <Button component={Link} to="new" variant="default">
                  Set up the first
                </Button>
              )}
            </Empty>
          ) : (
            <Stack gap="sm">
              <Table aria-label="Analyses" highlightOnHover>
                <Table.Thead c="dimmed" fz="xs">
                  <Table.Tr>
                    <Table.Th w="26%">Analysis</Table.Th>
                    <Table.Th w={120}>Status</Table.Th>
                    <Table.Th>Result</Table.Th>
                    <Table.Th w={170}>Started</Table.Th>
                    <Table.Th w={48}>
                      <VisuallyHidden>Actions</VisuallyHidden>
                    </Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {items.map((analysis) => (
                    <Row key={analysis.id} analysis={analysis} editable={experiment.can_edit} />
                  ))}
                </Table.Tbody>
              </Table>
              {pages > 1 && <Pager total={pages} value={page} onChange={setPage} />}
            </Stack>
          )
        }
      </Loaded>
    </Paper>
  );
}

function Row({ analysis, editable }: { analysis: AnalysisSummary; editable: boolean }) {
  const { label, color } = STATUSES[analysis.status];
  return (
    <Table.Tr style={{ overflowWrap: "anywhere" }}>
      <Table.Td>
        <Anchor component={Link} to={`/analyses/${analysis.id}`} fw={500}>
          {analysis.name}
        </Anchor>
      </Table.Td>
      <Table.Td>
        <Group>
          <Badge color={color}>{label}</Badge>
        </Group>
      </Table.Td>
      <Table.Td>
        {isPending(analysis) ? (
          <Progress
            aria-label={`Progress of ${analysis.name}`}
            value={100 * analysis.progress}
            maw={240}
          />
        ) : (
          <Text lineClamp={2}>{analysis.headline ?? analysis.error}</Text>
        )}
      </Table.Td>
      <Table.Td c="dimmed">{formatDate(analysis.created_at)}</Table.Td>
      <Table.Td>{editable && <AnalysisMenu analysis={analysis} />}</Table.Td>
    </Table.Tr>
  );
}
