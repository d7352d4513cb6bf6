import { Checkbox } from "@mantine/core";
import { createContext, type ReactNode, useMemo, useState } from "react";

import type { Column } from "@/components/DataTable";
import { useProvided } from "@/lib/useProvided";

import { formatRows, type Point, rowsOf } from "./predictions";

/** The table rows picked in any plot or table of a result, for exclusion. */
interface RowSelection {
  rows: ReadonlySet<number>;
  includes: (point: Pick<Point, "row" | "rows">) => boolean;
  add: (rows: number[]) => void;
  /** Removes the rows if all are selected, and otherwise adds them. */
  toggle: (rows: number[]) => void;
  clear: () => void;
}

const SelectionContext = createContext<RowSelection | null>(null);

export function SelectionProvider({ children }: { children: ReactNode }) {
  const [rows, setRows] = useState<ReadonlySet<number>>(new Set());
  const selection = useMemo<RowSelection>(() => {
    const hasAll = (some: number[]) => some.length > 0 && some.every((row) => rows.has(row));
    const add = (more: number[]) => setRows(new Set([...rows, ...more]));
    const remove = (some: number[]) =>
      setRows(new Set([...rows].filter((row) => !some.includes(row))));
    return {
      rows,
      add,
      includes: (point) => hasAll(rowsOf(point)),
      toggle: (some) => (hasAll(some) ? remove(some) : add(some)),
      clear: () => setRows(new Set()),
    };
  }, [rows]);
  return <SelectionContext value={selection}>{children}</SelectionContext>;
}

export const useSelection = () => useProvided(SelectionContext);

type Selectable = Pick<Point, "row" | "rows" | "sample">;

function SelectBox({ point }: { point: Selectable }) {
  const { includes, toggle } = useSelection();
  return (
    <Checkbox
      size="xs"
      display="inline-block"
      style={{ verticalAlign: "middle" }}
      aria-label={`Select ${point.sample}, row ${formatRows(rowsOf(point))}`}
      checked={includes(point)}
      onChange={() => toggle(rowsOf(point))}
    />
  );
}

/** The last column of a table whose lines can be selected for exclusion. */
export const SELECT_COLUMN: Column<Selectable> = {
  header: "Select",
  render: (point) => <SelectBox point={point} />,
};
