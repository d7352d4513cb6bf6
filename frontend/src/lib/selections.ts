import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";

import type { TableRef } from "./analysis";
import { api, type Schemas, unwrap, useAnswer, useRefresh } from "./client";
import type { Experiment } from "./experiment";
import { formatInteger } from "./format";
import { useKept } from "./kept";

export type FoundRows = Schemas["FoundRows"];

const NONE: FoundRows = { rows: [], n_gone: 0 };
const ALL = "/api/experiments/{experiment_id}/selections";
const ONE = `${ALL}/{selection_id}` as const;

/**
 * The rows ticked in the table, as they lie in this revision. The server keeps the owner's; someone
 * who may only read the experiment has their own, in the browser.
 */
export function useTicked({ id: experiment_id, revision_id, can_edit }: Experiment) {
  const client = useQueryClient();
  const params = { path: { experiment_id }, query: { revision_id } };
  const queryKey = ["ticked", experiment_id, revision_id];
  const own = useKept<number[]>(`ticked ${revision_id}`);
  const mutationKey = ["tick", experiment_id];
  const query = useQuery({
    queryKey,
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/experiments/{experiment_id}/selection", { params, signal })),
    enabled: can_edit,
    refetchOnWindowFocus: () => client.isMutating({ mutationKey }) === 0,
  });
  const save = useMutation({
    mutationKey,
    scope: { id: `tick ${experiment_id}` }, // In order, so that the last click is what stays.
    mutationFn: (rows: number[]) =>
      api.PUT("/api/experiments/{experiment_id}/selection", { params, body: { rows } }),
    onSuccess: () =>
      client.invalidateQueries({
        queryKey: ["ticked", experiment_id],
        predicate: (other) => other.queryKey[2] !== revision_id,
      }),
    onError: () => client.invalidateQueries({ queryKey }),
  });
  function tick(chosen: Iterable<number>) {
    const rows = [...new Set(chosen)].sort((a, b) => a - b);
    if (!can_edit) return own.keep(rows);
    void client.cancelQueries({ queryKey }, { revert: false });
    client.setQueryData(queryKey, { rows, n_gone: 0 });
    save.mutate(rows);
  }
  const ticked = can_edit ? query.data : own.kept ? { ...NONE, rows: own.kept } : NONE;
  return { ticked, tick, query };
}

export function useSelections(experiment_id: string) {
  const params = { path: { experiment_id }, query: { limit: 500 } };
  return useAnswer(["selections", experiment_id], () => api.GET(ALL, { params }), {
    refetchOnWindowFocus: true,
  });
}

export function selectionQuery({ experiment_id, revision_id }: TableRef, selection_id: string) {
  const params = { path: { experiment_id, selection_id }, query: { revision_id } };
  return {
    queryKey: ["selections", experiment_id, selection_id, revision_id],
    queryFn: () => unwrap(api.GET(ONE, { params })),
  };
}

export function useSelectionActions({ experiment_id, revision_id }: TableRef) {
  const refresh = useRefresh(["selections", experiment_id]);
  const params = { path: { experiment_id }, query: { revision_id } };
  const one = (selection_id: string) => ({ params: { path: { experiment_id, selection_id } } });
  return {
    save: (name: string, rows: number[]) =>
      api.POST(ALL, { params, body: { name, rows } }).then(refresh),
    rename: (id: string, name: string) =>
      api.PATCH(ONE, { ...one(id), body: { name } }).then(refresh),
    remove: (id: string) => api.DELETE(ONE, one(id)).then(refresh),
  };
}

/** Said wherever a selection is used that has lost rows. */
export function describeLoss({ rows, n_gone }: FoundRows): string {
  const of = `${formatInteger(n_gone)} of the ${formatInteger(rows.length + n_gone)}`;
  return `${of} selected rows ${n_gone === 1 ? "is" : "are"} not in this table, since its files or import settings changed.`;
}
