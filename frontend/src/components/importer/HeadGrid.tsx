import { useMemo } from "react";

import { Grid } from "@/components/grid/Grid";
import { Hint } from "@/components/kit";
import type { Role } from "@/lib/experiment";
import { count, formatInteger } from "@/lib/format";

import type { Preview } from "./usePreview";

interface Props {
  preview: Preview;
  height: number;
  onRole?: (column: string, role: Role) => void;
}

export function HeadGrid({ preview, height, onRole }: Props) {
  const { head } = preview;
  const columns = useMemo(() => {
    const byName = new Map(preview.columns.map((column) => [column.name, column]));
    return preview.head.columns.flatMap((name) => byName.get(name) ?? []);
  }, [preview]);
  return (
    <>
      <Grid
        label="Preview"
        nRows={head.rows.length}
        columns={columns}
        windows={[head]}
        height={height}
        onRole={onRole}
      />
      <Hint>
        Showing {formatInteger(head.rows.length)} of {count(preview.n_rows, "row")} and{" "}
        {formatInteger(columns.length)} of {count(preview.columns.length, "column")}.
      </Hint>
    </>
  );
}
