import { useQuery } from "@tanstack/react-query";

import type { Experiment } from "@/lib/experiment";
import { type FoundRows, selectionQuery, useTicked } from "@/lib/selections";

import type { Choices } from "./useDraft";

/** The rows that the choices stand for in this table. Once known, none found means all. */
export function useRows(experiment: Experiment, { rows: source, request }: Choices) {
  const { ticked, query } = useTicked(experiment);
  const id = typeof source === "object" ? source.selection : "";
  const table = { experiment_id: experiment.id, revision_id: experiment.revision_id };
  const saved = useQuery({ ...selectionQuery(table, id), enabled: id !== "" });
  const error = id ? saved.error : source === "ticked" ? query.error : null;

  let found: FoundRows | undefined;
  if (id && !error) found = saved.data;
  else if (source === "ticked" && (ticked?.rows.length || ticked?.n_gone)) found = ticked;
  else if (source === "own" && request.rows) found = { rows: request.rows, n_gone: 0 };
  const isKnown = id ? Boolean(found) : source !== "ticked" || Boolean(ticked);
  return { found, ticked, isKnown, error };
}
