import { Button, Checkbox, Group, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { useMemo, useState } from "react";

import { type Column, DataTable } from "@/components/DataTable";
import type { ColumnSummary, Role } from "@/lib/experiment";
import { count, formatInteger, listing } from "@/lib/format";
import { ROLE_NAMES, ROLES } from "@/lib/roles";
import { range, useRangeTicks } from "@/lib/ticks";

interface Props {
  columns: ColumnSummary[];
  onRole: (names: string[], role: Role) => void;
  onRename: (column: ColumnSummary, name: string) => void;
  /** Columns that the user built, and named then. */
  built: string[];
}

type Row = ColumnSummary & { position: number };

const ROLE_CHOICES = ROLE_NAMES.map((value) => ({ value, label: ROLES[value].label }));

/** Every column with its role, to change one at a time or in bulk. */
export function ColumnRoles({ columns, onRole, onRename, built }: Props) {
  const [search, setSearch] = useState("");
  const [ticked, setTicked] = useState(new Set<number>());
  const tick = useRangeTicks(ticked, setTicked);
  const rows = useMemo(
    () =>
      columns
        .filter(({ name, former_name }) =>
          `${name}\n${former_name ?? ""}`.toLowerCase().includes(search.trim().toLowerCase()),
        )
        .map((column, position) => ({ ...column, position })),
    [columns, search],
  );
  const names = rows
    .filter((row) => ticked.has(row.position) && !row.generated)
    .map((row) => row.name);

  const table: Column<Row>[] = [
    {
      header: "Column",
      value: (row) => row.name,
      render: (row) => (
        <Checkbox
          size="xs"
          label={<Text span>{row.former_name ?? row.name}</Text>}
          styles={{ body: { alignItems: "center" } }}
          checked={ticked.has(row.position)}
          onChange={(event) => tick(row.position, event)}
        />
      ),
    },
    {
      header: "Role",
      value: (row) => row.role,
      render: (row) => (
        <NativeSelect
          size="xs"
          w={110}
          aria-label={`Role of ${row.name}`}
          disabled={row.generated}
          data={ROLE_CHOICES}
          value={row.role}
          onChange={({ target }) => onRole([row.name], target.value as Role)}
        />
      ),
    },
    {
      header: "New name",
      value: (row) => (row.former_name ? row.name : ""),
      render: (row) => (
        <TextInput
          key={row.name}
          size="xs"
          w={150}
          maxLength={200}
          aria-label={`New name of ${row.former_name ?? row.name}`}
          disabled={row.generated || built.includes(row.name)}
          defaultValue={row.former_name ? row.name : ""}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
          onBlur={({ target }) => {
            if (target.value !== (row.former_name ? row.name : ""))
              onRename(row, target.value.trim());
          }}
        />
      ),
    },
    { header: "Values", value: (row) => row.n_distinct, format: formatInteger },
    { header: "Missing", value: (row) => row.n_missing, format: formatInteger },
    {
      header: "Holds",
      value: holds,
      render: (row) => (
        <Text size="xs" c="dimmed" lineClamp={2}>
          {holds(row)}
        </Text>
      ),
    },
  ];

  return (
    <Stack gap="xs">
      <Group gap="xs">
        <TextInput
          type="search"
          size="xs"
          aria-label="Filter columns"
          placeholder="Filter by name"
          leftSection={<Search size={14} />}
          value={search}
          onChange={({ target }) => {
            setSearch(target.value);
            setTicked(new Set());
          }}
        />
        <Checkbox
          size="xs"
          mr="auto"
          label={`Tick all ${count(rows.length, "column")}`}
          checked={ticked.size > 0 && ticked.size === rows.length}
          indeterminate={ticked.size > 0 && ticked.size < rows.length}
          onChange={() => setTicked(new Set(ticked.size < rows.length ? range(rows.length) : []))}
        />
        <Text size="xs" c="dimmed">
          {names.length > 0 ? `${formatInteger(names.length)} ticked` : "Shift-click ticks a range"}
        </Text>
        {(["feature", "metadata"] as const).map((role) => (
          <Button
            key={role}
            size="xs"
            variant="default"
            disabled={names.length === 0}
            onClick={() => {
              onRole(names, role);
              setTicked(new Set());
            }}
          >
            Use as {role === "feature" ? "features" : role}
          </Button>
        ))}
      </Group>
      <DataTable
        label="Columns"
        columns={table}
        rows={rows}
        pageSize={12}
        downloadable={false}
        empty="No column has such a name."
      />
    </Stack>
  );
}

function holds(column: ColumnSummary): string {
  if (column.role === "feature") return "Numbers";
  if (column.reason) return `Numbers: ${column.reason}`;
  const examples = listing(column.values.slice(0, 4).map(({ value }) => value));
  return column.n_distinct > 4 ? `${examples}, …` : examples;
}
