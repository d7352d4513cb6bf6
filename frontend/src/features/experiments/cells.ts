import { useQueries, useQuery } from "@tanstack/react-query";

import type { View } from "@/components/grid/Grid";
import { api, type Schemas, unwrap } from "@/lib/client";
import type { Experiment } from "@/lib/experiment";
import { range } from "@/lib/ticks";

type Rectangle = Record<"row_offset" | "row_limit" | "column_offset" | "column_limit", number>;
export type CellValue = Schemas["TableWindow"]["rows"][number][number];

const TILE = { rows: 100, columns: 40 };
const MOST_ROWS_PER_CALL = 1000;

function fetchWindow(experiment: Experiment, rectangle: Rectangle, signal: AbortSignal) {
  const path = { experiment_id: experiment.id };
  const query = { ...rectangle, revision_id: experiment.revision_id };
  return unwrap(
    api.GET("/api/experiments/{experiment_id}/table", { params: { path, query }, signal }),
  );
}

/** Where the tiles start that cover the positions from `first` to `last`. */
function tileStarts(first: number, last: number, size: number): number[] {
  const skipped = Math.floor(first / size);
  return range(Math.floor(last / size) - skipped + 1).map((tile) => (skipped + tile) * size);
}

/** The cells in view, loaded in tiles. A revision never changes, so none goes stale. */
export function useWindows(experiment: Experiment, view: View) {
  const tiles = tileStarts(view.top, view.bottom, TILE.rows).flatMap((row_offset) =>
    tileStarts(view.left, view.right, TILE.columns).map((column_offset) => ({
      row_offset,
      column_offset,
      row_limit: TILE.rows,
      column_limit: TILE.columns,
    })),
  );
  const results = useQueries({
    queries: tiles.map((tile) => ({
      queryKey: ["window", experiment.revision_id, tile],
      queryFn: ({ signal }: { signal: AbortSignal }) => fetchWindow(experiment, tile, signal),
      staleTime: Infinity,
    })),
  });
  return {
    windows: results.flatMap((result) => result.data ?? []),
    failed: results.find((result) => result.error),
  };
}

/** Every cell of one column. */
export function useColumn(experiment: Experiment, name: string | null) {
  const column_offset = experiment.columns.findIndex((column) => column.name === name);
  return useQuery({
    queryKey: ["column", experiment.revision_id, name],
    enabled: column_offset >= 0,
    staleTime: Infinity,
    queryFn: async ({ signal }): Promise<CellValue[]> => {
      const shape = { column_offset, column_limit: 1, row_limit: MOST_ROWS_PER_CALL };
      const parts = await Promise.all(
        tileStarts(0, experiment.n_rows - 1, MOST_ROWS_PER_CALL).map((row_offset) =>
          fetchWindow(experiment, { ...shape, row_offset }, signal),
        ),
      );
      return parts.flatMap((part) => part.rows.flat());
    },
  });
}
