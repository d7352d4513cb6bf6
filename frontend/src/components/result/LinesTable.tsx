import { useState } from "react";

import { type Column, type Sort, TablePage } from "@/components/DataTable";

import { Computed } from "./Computed";
import { useResult } from "./context";
import { type Line, type LinesOptions, type ListName, readAllLines, useLines } from "./queries";

interface Props {
  name: ListName;
  options?: LinesOptions;
  label: string;
  columns: Column<Line>[] | ((shown: Line[]) => Column<Line>[]);
  pageSize: number;
  empty?: string;
}

/** A list with a line for each row or sample, which the server sorts and pages. */
export function LinesTable(props: Props) {
  return <Paged key={JSON.stringify(props.options)} {...props} />;
}

function Paged({ name, options, label, columns, pageSize, empty }: Props) {
  const { analysis } = useResult();
  const [sort, setSort] = useState<Sort & { order?: string }>();
  const [page, setPage] = useState(1);
  const sorted = { ...options, order: sort?.order, descending: sort?.descending };
  const query = useLines(name, { ...sorted, offset: (page - 1) * pageSize, limit: pageSize });
  return (
    <Computed query={query} label="Listing" height={120}>
      {({ items, total, offset }) => {
        const shown = typeof columns === "function" ? columns(items) : columns;
        return (
          <TablePage
            {...{ label, total, pageSize, setPage, sort, empty }}
            page={offset / pageSize + 1}
            columns={shown}
            rows={items}
            setSort={(by) => setSort(by && { ...by, order: shown[by.index]?.order })}
            readAll={() => readAllLines(analysis.id, name, sorted)}
          />
        );
      }}
    </Computed>
  );
}
