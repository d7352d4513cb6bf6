import { Anchor, Button, Table, Text } from "@mantine/core";
import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { Pager } from "@/components/DataTable";
import { DeleteDialog } from "@/components/Dialogs";
import { Section } from "@/components/Page";
import { Loaded } from "@/components/States";
import { isPending } from "@/lib/analysis";
import { api, type Schemas, unwrap } from "@/lib/client";
import { formatDate } from "@/lib/format";

import { useResult } from "../results/context";

type Summary = Schemas["PredictionSummary"];

const PAGE_SIZE = 15;

export function PredictionList() {
  const { analysis, experiment } = useResult();
  const client = useQueryClient();
  const [page, setPage] = useState(1);
  const [doomed, setDoomed] = useState<Summary>();
  const query = useQuery({
    queryKey: ["predictions", analysis.id, page],
    queryFn: () =>
      unwrap(
        api.GET("/api/analyses/{analysis_id}/predictions", {
          params: {
            path: { analysis_id: analysis.id },
            query: { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE },
          },
        }),
      ),
    placeholderData: keepPreviousData,
    staleTime: 0,
    refetchInterval: ({ state }) => state.data?.items.some(isPending) && 1_000,
  });

  async function remove({ id }: Summary) {
    await api.DELETE("/api/predictions/{prediction_id}", {
      params: { path: { prediction_id: id } },
    });
    client.removeQueries({ queryKey: ["prediction", id] });
    if (query.data?.items.length === 1) setPage(Math.max(1, page - 1));
    await client.invalidateQueries({ queryKey: ["predictions", analysis.id] });
  }

  return (
    <Section title="Stored predictions">
      <Loaded query={query}>
        {({ items, total }) =>
          total === 0 ? (
            <Text c="dimmed">No new samples have been sent to this model yet.</Text>
          ) : (
            <>
              <Table aria-label="Stored predictions" verticalSpacing={6} highlightOnHover>
                <Table.Thead>
                  <Table.Tr>
                    {["File", "Answer", "Sent", ...(experiment.can_edit ? ["Delete"] : [])].map(
                      (header) => (
                        <Table.Th key={header} c="dimmed" fz="xs" fw={600}>
                          {header}
                        </Table.Th>
                      ),
                    )}
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {items.map((item) => (
                    <Line
                      key={item.id}
                      item={item}
                      onDelete={experiment.can_edit ? () => setDoomed(item) : undefined}
                    />
                  ))}
                </Table.Tbody>
              </Table>
              {total > PAGE_SIZE && (
                <Pager total={Math.ceil(total / PAGE_SIZE)} value={page} onChange={setPage} />
              )}
            </>
          )
        }
      </Loaded>
      {doomed && (
        <DeleteDialog
          title="Delete these predictions?"
          onDelete={() => remove(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          The new samples of {doomed.name} and their predictions are deleted. The analysis stays.
        </DeleteDialog>
      )}
    </Section>
  );
}

function Line({ item, onDelete }: { item: Summary; onDelete?: () => void }) {
  return (
    <Table.Tr style={{ overflowWrap: "anywhere" }}>
      <Table.Td w={240}>
        <Anchor component={Link} to={`?prediction=${item.id}`} fw={600}>
          {item.name}
        </Anchor>
      </Table.Td>
      <Table.Td>{item.summary ?? (item.error ? `Failed: ${item.error}` : "Predicting…")}</Table.Td>
      <Table.Td w={180}>{formatDate(item.created_at)}</Table.Td>
      {onDelete && (
        <Table.Td w={80}>
          <Button
            size="compact-xs"
            variant="default"
            aria-label={`Delete ${item.name}`}
            onClick={onDelete}
          >
            Delete
          </Button>
        </Table.Td>
      )}
    </Table.Tr>
  );
}
