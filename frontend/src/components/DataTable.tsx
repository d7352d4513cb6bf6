import { Group, Pagination, Stack, Table, Text, UnstyledButton } from "@mantine/core";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";

import { type Cell, downloadCsv } from "@/lib/download";
import { compareText, formatInteger, formatNumber } from "@/lib/format";

import { DownloadButton } from "./DownloadButton";

export interface Column<Row> {
  header: string;
  /** What is sorted and downloaded. A column without it holds only controls. */
  value?: (row: Row) => Cell;
  /** Shows a number; three significant digits by default. */
  format?: (value: number) => string;
  render?: (row: Row) => ReactNode;
  /** One line that explains the header. */
  help?: string;
}

interface Props<Row> {
  /** The table's accessible name, and the name of its download. */
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  pageSize?: number;
  downloadable?: boolean;
  empty?: string;
}

interface Sort {
  index: number;
  descending: boolean;
}

export function DataTable<Row>(props: Props<Row>) {
  const { label, columns, rows, pageSize = 15, downloadable = true } = props;
  const [sort, setSort] = useState<Sort>();
  const [chosenPage, setPage] = useState(1);
  const sortValue = sort && columns[sort.index]?.value;
  const sorted = useMemo(
    () => (sortValue ? sortRows(rows, sortValue, sort.descending) : rows),
    [rows, sortValue, sort],
  );
  if (rows.length === 0) return <Text c="dimmed">{props.empty ?? "Nothing to list."}</Text>;

  const pages = Math.ceil(rows.length / pageSize);
  const page = Math.min(chosenPage, pages);
  const first = (page - 1) * pageSize;
  const shown = sorted.slice(first, first + pageSize);
  const aligns = columns.map(({ value }) =>
    !value || shown.some((row) => typeof value(row) === "number") ? "right" : "left",
  );

  function sortBy(index: number) {
    const again = sort?.index === index;
    setSort(again && sort.descending ? undefined : { index, descending: again });
    setPage(1);
  }

  function save() {
    const saved = columns.filter((column) => column.value);
    const cells = sorted.map((row) => saved.map((column) => column.value?.(row)));
    downloadCsv([saved.map((column) => column.header), ...cells], label);
  }

  return (
    <Stack gap={6} miw={0}>
      <div style={{ overflowX: "auto" }}>
        <Table aria-label={label} verticalSpacing={4} highlightOnHover>
          <Table.Thead>
            <Table.Tr>
              {columns.map((column, index) => (
                <Header
                  key={index}
                  column={column}
                  align={aligns[index]}
                  sort={sort?.index === index ? sort : undefined}
                  onSort={() => sortBy(index)}
                />
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map((row, position) => (
              <Table.Tr key={`${page} ${position}`}>
                {columns.map((column, index) => (
                  <Table.Td key={index} ta={aligns[index]}>
                    {show(column, row)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      {(pages > 1 || downloadable) && (
        <Group gap="sm">
          {pages > 1 && (
            <>
              <Pager total={pages} value={page} onChange={setPage} />
              <Text size="xs" c="dimmed">
                {formatInteger(first + 1)}–{formatInteger(first + shown.length)} of{" "}
                {formatInteger(rows.length)}
              </Text>
            </>
          )}
          {downloadable && <DownloadButton ml="auto" name={label} onClick={save} />}
        </Group>
      )}
    </Stack>
  );
}

export function Pager(props: { total: number; value: number; onChange: (page: number) => void }) {
  return (
    <Pagination
      size="sm"
      getControlProps={(control) => ({ "aria-label": `Go to the ${control} page` })}
      {...props}
    />
  );
}

function Header<Row>(props: {
  column: Column<Row>;
  align?: "left" | "right";
  sort?: Sort;
  onSort: () => void;
}) {
  const { column, align, sort, onSort } = props;
  const Arrow = sort?.descending ? ArrowDown : ArrowUp;
  return (
    <Table.Th
      ta={align}
      c="dimmed"
      fz="xs"
      fw={600}
      title={column.help}
      aria-sort={sort && (sort.descending ? "descending" : "ascending")}
    >
      {column.value ? (
        <UnstyledButton fz="inherit" fw="inherit" ta="inherit" onClick={onSort}>
          {column.header} {sort && <Arrow size={11} />}
        </UnstyledButton>
      ) : (
        column.header
      )}
    </Table.Th>
  );
}

function show<Row>(column: Column<Row>, row: Row): ReactNode {
  if (column.render) return column.render(row);
  const value = column.value?.(row);
  if (typeof value === "number") return (column.format ?? formatNumber)(value);
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return value ?? "–";
}

/** Empty cells come last in both directions. */
function sortRows<Row>(rows: readonly Row[], value: (row: Row) => Cell, descending: boolean) {
  return rows.toSorted((first, second) => {
    const [a, b] = [value(first), value(second)];
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    const order =
      typeof a === "number" && typeof b === "number" ? a - b : compareText(String(a), String(b));
    return descending ? -order : order;
  });
}
