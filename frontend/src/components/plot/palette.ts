import { skipToken, useQuery } from "@tanstack/react-query";

import type { TableRef } from "@/lib/analysis";
import { api, type Schemas, unwrap } from "@/lib/client";

/** By class, in the order in which classes are listed. */
export type ClassStyles = ReadonlyMap<string, Schemas["Style"]>;

const NONE: ClassStyles = new Map();

function stylesOf({ classes, styles }: Schemas["Palette"]): ClassStyles {
  return new Map(classes.map((name, n) => [name, styles[n % styles.length] as Schemas["Style"]]));
}

/** Empty until the server has answered, and without a column. */
export function useClassStyles(table: Required<TableRef>, label_column: string | null) {
  const { experiment_id, revision_id } = table;
  const read = (label_column: string) =>
    api.GET("/api/experiments/{experiment_id}/explore/palette", {
      params: { path: { experiment_id }, query: { revision_id, label_column } },
    });
  const query = useQuery({
    queryKey: ["palette", revision_id, label_column],
    queryFn: label_column === null ? skipToken : () => unwrap(read(label_column)),
    select: stylesOf,
    staleTime: Infinity,
  });
  return query.data ?? NONE;
}

/** The page's own colours. Those of classes come from the server. */
export const ACCENT = "#1a859a";
export const NEUTRAL = "#8a8f98";
export const HIGHLIGHT = "#e64980";
