import { Group, Pagination, Stack, Table, Text, UnstyledButton } from "@mantine/core";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";

import { type Cell, downloadCsv } from "@/lib/download";
import { compareText, formatDate, formatInteger, formatNumber, formatPercent } from "@/lib/format";
import { useAction } from "@/lib/useAction";

import { DownloadButton, Hint } from "./kit";
import { type HeadingProps, Section } from "./Page";

export interface Column<Row> {
  header: string;
  /** What is sorted and downloaded. A column without it holds only controls. */
  value?: (row: Row) => Cell;
  /** Shows a number; three significant digits by default. */
  format?: (value: number) => string;
  render?: (row: Row) => ReactNode;
  /** One line that explains the header. */
  help?: string;
  /** What the server sorts by, in a table that it pages. */
  order?: string;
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

export interface Sort {
  index: number;
  descending: boolean;
}

export function DataTable<Row>(props: Props<Row>) {
  const { columns, rows, pageSize = 15, downloadable = true } = props;
  const [sort, setSort] = useState<Sort>();
  const [chosenPage, setPage] = useState(1);
  const sortValue = sort && columns[sort.index]?.value;
  const sorted = useMemo(
    () => (sortValue ? sortRows(rows, sortValue, sort.descending) : rows),
    [rows, sortValue, sort],
  );
  const page = Math.min(chosenPage, Math.ceil(rows.length / pageSize));
  return (
    <TablePage
      {...props}
      {...{ page, pageSize, setPage, sort, setSort }}
      rows={sorted.slice((page - 1) * pageSize, page * pageSize)}
      total={rows.length}
      readAll={downloadable ? () => Promise.resolve(sorted) : undefined}
    />
  );
}

/** A panel that is one table, by default of the same name. */
export function TableSection<Row>(
  props: HeadingProps & Omit<Props<Row>, "label"> & { label?: string },
) {
  return (
    <Section {...props}>
      <DataTable label={props.title} {...props} />
    </Section>
  );
}

interface PageProps<Row> extends Omit<Props<Row>, "downloadable"> {
  total: number;
  page: number;
  pageSize: number;
  setPage: (page: number) => void;
  sort?: Sort;
  setSort: (sort?: Sort) => void;
  /** Every page's rows, for the download. */
  readAll?: () => Promise<readonly Row[]>;
}

/** One page of a table, wherever it was sorted and cut. */
export function TablePage<Row>(props: PageProps<Row>) {
  const { label, columns, rows: shown, total, page, pageSize, setPage, sort, readAll } = props;
  const save = useAction({
    async mutationFn() {
      const saved = columns.filter((column) => column.value);
      const rows = (await readAll?.()) ?? [];
      const cells = rows.map((row) => saved.map((column) => column.value?.(row)));
      downloadCsv([saved.map((column) => column.header), ...cells], label);
    },
  });
  if (total === 0) return <Text c="dimmed">{props.empty ?? "Nothing to list."}</Text>;

  const pages = Math.ceil(total / pageSize);
  const first = (page - 1) * pageSize;
  const aligns = columns.map(({ value }) =>
    !value || shown.some((row) => typeof value(row) === "number") ? "right" : "left",
  );

  function sortBy(index: number) {
    const again = sort?.index === index;
    props.setSort(again && sort.descending ? undefined : { index, descending: again });
    setPage(1);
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
                  <Table.Td key={index} ta={aligns[index]} miw={leastWidth(column.value?.(row))}>
                    {show(column, row)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      {(pages > 1 || readAll) && (
        <Group gap="sm">
          <Pager total={total} size={pageSize} page={page} onChange={setPage} />
          {pages > 1 && (
            <Hint>
              {formatInteger(first + 1)}–{formatInteger(first + shown.length)} of{" "}
              {formatInteger(total)}
            </Hint>
          )}
          {readAll && (
            <DownloadButton
              ml="auto"
              name={label}
              loading={save.isPending}
              onClick={() => save.mutate()}
            />
          )}
        </Group>
      )}
    </Stack>
  );
}

/** For `total` lines, `size` to a page. Nothing, if they fit on the first and that is shown. */
export function Pager(
  props: Record<"total" | "size" | "page", number> & { onChange: (page: number) => void },
) {
  const { total, size, page, onChange } = props;
  if (total <= size && page === 1) return null;
  return (
    <Pagination
      size="sm"
      getControlProps={(control) => ({ "aria-label": `Go to the ${control} page` })}
      total={Math.ceil(total / size)}
      value={page}
      onChange={onChange}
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
  if (typeof value === "number")
    return <span style={{ whiteSpace: "nowrap" }}>{(column.format ?? formatNumber)(value)}</span>;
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

/** A narrow table scrolls, and does not squeeze long text into a word a line. */
function leastWidth(value: unknown) {
  return typeof value === "string" && value.length > 12
    ? `${Math.min(value.length, 18)}ch`
    : undefined;
}

export function dateColumn(header: string): Column<{ created_at: string }> {
  return { header, value: (row) => row.created_at, render: (row) => formatDate(row.created_at) };
}

type Field<Key extends string> = Column<Record<Key, Cell>>;

/** The column of one field. The server sorts by the same name. */
export function field<Key extends string>(header: string, key: Key, help?: string): Field<Key> {
  return { header, help, order: key, value: (row) => row[key] };
}

export const wholeField: typeof field = (...of) => ({ ...field(...of), format: formatInteger });
export const shareField: typeof field = (...of) => ({ ...field(...of), format: formatPercent });

/** A cell of one line, whose whole text shows when it is pointed at. */
export function oneLine<Row>(
  header: string,
  value: (row: Row) => string | undefined,
  shown = value,
): Column<Row> {
  const render = (row: Row) => (
    <Text lineClamp={1} title={value(row)}>
      {shown(row)}
    </Text>
  );
  return { header, value, render };
}
