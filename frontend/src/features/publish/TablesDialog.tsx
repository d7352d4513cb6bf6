import { Anchor, Modal, Table, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { Loaded } from "@/components/States";
import { api, unwrap } from "@/lib/client";
import { formatInteger } from "@/lib/format";

export function TablesDialog(props: { analysisId: string; onClose: () => void }) {
  const { analysisId: analysis_id, onClose } = props;
  const query = useQuery({
    queryKey: ["result tables", analysis_id],
    queryFn: () =>
      unwrap(api.GET("/api/analyses/{analysis_id}/tables", { params: { path: { analysis_id } } })),
    staleTime: 0,
  });
  return (
    <Modal opened title="Tables as CSV" size="xl" onClose={onClose}>
      <Loaded query={query}>
        {(tables) => (
          <Table aria-label="Tables" verticalSpacing={4}>
            <Table.Thead c="dimmed" fz="xs">
              <Table.Tr>
                <Table.Th w={190}>Table</Table.Th>
                <Table.Th ta="right">Lines</Table.Th>
                <Table.Th>Note</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {tables.map(({ name, title, note, n_rows }) => (
                <Table.Tr key={name} style={{ verticalAlign: "baseline" }}>
                  <Table.Td>
                    <Anchor href={`/api/analyses/${analysis_id}/tables/${name}.csv`} download>
                      {title}
                    </Anchor>
                  </Table.Td>
                  <Table.Td ta="right">{formatInteger(n_rows)}</Table.Td>
                  <Table.Td>
                    <Text size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
                      {note}
                    </Text>
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Loaded>
    </Modal>
  );
}
