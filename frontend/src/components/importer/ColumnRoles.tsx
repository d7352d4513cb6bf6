import { Checkbox, Group, Stack, Text } from "@mantine/core";
import { useMemo, useState } from "react";

import { type Column, DataTable, wholeField } from "@/components/DataTable";
import { Choice, SearchField, SettledField } from "@/components/inputs";
import { Hint, SmallButton } from "@/components/kit";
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
        <Choice
          w={110}
          aria-label={`Role of ${row.name}`}
          disabled={row.generated}
          data={ROLE_CHOICES}
          value={row.role}
          onChange={(value) => onRole([row.name], value)}
        />
      ),
    },
    {
      header: "New name",
      value: (row) => (row.former_name ? row.name : ""),
      render: (row) => (
        <SettledField
          key={row.name}
          w={150}
          maxLength={200}
          aria-label={`New name of ${row.former_name ?? row.name}`}
          disabled={row.generated || built.includes(row.name)}
          value={row.former_name ? row.name : ""}
          onChange={(name) => onRename(row, name)}
        />
      ),
    },
    wholeField("Values", "n_distinct"),
    wholeField("Missing", "n_missing"),
    { header: "Holds", value: holds, render: (row) => <Hint lineClamp={2}>{holds(row)}</Hint> },
  ];

  return (
    <Stack gap="xs">
      <Group gap="xs">
        <SearchField
          aria-label="Filter columns"
          placeholder="Filter by name"
          value={search}
          onChange={(text) => {
            setSearch(text);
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
        <Hint>
          {names.length > 0 ? `${formatInteger(names.length)} ticked` : "Shift-click ticks a range"}
        </Hint>
        {(["feature", "metadata"] as const).map((role) => (
          <SmallButton
            key={role}
            disabled={names.length === 0}
            onClick={() => {
              onRole(names, role);
              setTicked(new Set());
            }}
          >
            Use as {role === "feature" ? "features" : role}
          </SmallButton>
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
