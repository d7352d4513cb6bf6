import { Anchor, Button, Paper, Progress, Stack, Table, VisuallyHidden } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { Pager } from "@/components/DataTable";
import { Empty, Loaded } from "@/components/States";
import { isPending } from "@/lib/analysis";
import { api, unwrap } from "@/lib/client";
import { useExperimentContext } from "@/lib/experiment";
import { formatDate } from "@/lib/format";

import type { ComparisonSummary } from "./comparison";
import { ComparisonMenu } from "./ComparisonMenu";

const PAGE_SIZE = 10;

export function ComparisonList() {
  const { experiment } = useExperimentContext();
  const [page, setPage] = useState(1);
  const query = useQuery({
    queryKey: ["comparisons", experiment.id, page],
    queryFn: () =>
      unwrap(
        api.GET("/api/experiments/{experiment_id}/comparisons", {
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
              title="No comparisons yet"
              hint="“Compare methods”, in the analysis dialog or on a result, runs every suitable method on the same folds and ranks them."
            >
              {experiment.can_edit && (
                <Button component={Link} to="../analyses/new" variant="default">
                  Open the dialog
                </Button>
              )}
            </Empty>
          ) : (
            <Stack gap="sm">
              <Table aria-label="Comparisons" highlightOnHover>
                <Table.Thead c="dimmed" fz="xs">
                  <Table.Tr>
                    <Table.Th w="26%">Comparison</Table.Th>
                    <Table.Th>Result</Table.Th>
                    <Table.Th w={170}>Started</Table.Th>
                    <Table.Th w={48}>
                      <VisuallyHidden>Actions</VisuallyHidden>
                    </Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {items.map((each) => (
                    <Row key={each.id} comparison={each} editable={experiment.can_edit} />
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

function Row({ comparison, editable }: { comparison: ComparisonSummary; editable: boolean }) {
  const { id, name, progress, summary, created_at } = comparison;
  return (
    <Table.Tr style={{ overflowWrap: "anywhere" }}>
      <Table.Td>
        <Anchor component={Link} to={`/comparisons/${id}`} fw={500}>
          {name}
        </Anchor>
      </Table.Td>
      <Table.Td>
        {isPending(comparison) ? (
          <Progress aria-label={`Progress of ${name}`} value={100 * progress} maw={240} />
        ) : (
          (summary ?? "No method gave a result.")
        )}
      </Table.Td>
      <Table.Td c="dimmed">{formatDate(created_at)}</Table.Td>
      <Table.Td>{editable && <ComparisonMenu comparison={comparison} />}</Table.Td>
    </Table.Tr>
  );
}
