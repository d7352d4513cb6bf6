import { Anchor, Modal, Table } from "@mantine/core";

import { Hint } from "@/components/kit";
import { Loaded } from "@/components/States";
import { api, useFresh } from "@/lib/client";
import { formatInteger } from "@/lib/format";

export function TablesDialog(props: { analysisId: string; onClose: () => void }) {
  const { analysisId: analysis_id, onClose } = props;
  const query = useFresh(["result tables", analysis_id], () =>
    api.GET("/api/analyses/{analysis_id}/tables", { params: { path: { analysis_id } } }),
  );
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
                    <Hint style={{ overflowWrap: "anywhere" }}>{note}</Hint>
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
