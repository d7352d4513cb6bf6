import { keepPreviousData, useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import { api, type Keeping, type Schemas, useAnswer, useFresh, useRefresh } from "./client";

/** Whatever the server computes in the background: an analysis, a diagnosis, a prediction. */
export type Work = Pick<Schemas["AnalysisSummary"], "status" | "progress">;

export const WORK_PER_PAGE = 20;

/** The server answers as soon as the work ends, or after this many seconds with its progress. */
export const WAIT = { wait: 0.5 };

export function isPending({ status }: Work): boolean {
  return status === "queued" || status === "running";
}

/** Follows work to its end. */
export function useWork<T extends Work>(
  queryKey: unknown[],
  read: (signal: AbortSignal) => Promise<{ data?: T }>,
  options?: Keeping<T>,
) {
  return useAnswer(queryKey, ({ signal }) => read(signal), {
    refetchInterval: ({ state }) =>
      state.data && isPending(state.data) && !state.error?.isRefusal && (state.error ? 2_000 : 20),
    staleTime: ({ state }) => (state.data?.status === "completed" ? Infinity : 0),
    structuralSharing: false,
    ...options,
  });
}

/** One page of a list of work, kept up to date while any of it is pending. */
export function useWorkList<T extends Work>(
  queryKey: unknown[],
  read: (
    range: Record<"offset" | "limit", number>,
  ) => Promise<{ data?: { items: T[]; total: number } }>,
) {
  const [page, setPage] = useState(1);
  const range = { offset: (page - 1) * WORK_PER_PAGE, limit: WORK_PER_PAGE };
  const query = useFresh([...queryKey, page], () => read(range), {
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.items.some(isPending) && 1_000,
  });
  const pages = Math.max(1, Math.ceil((query.data?.total ?? Infinity) / WORK_PER_PAGE));
  if (page > pages) setPage(pages);
  return { query, page, setPage };
}

const KINDS = {
  analysis: { list: "analyses", address: "/api/analyses/{analysis_id}" },
  comparison: { list: "comparisons", address: "/api/comparisons/{comparison_id}" },
} as const;

export function useWorkActions(kind: keyof typeof KINDS, id: string) {
  const client = useQueryClient();
  const { list, address } = KINDS[kind];
  const params = { path: { analysis_id: id, comparison_id: id } };
  const refresh = useRefresh([kind, id], [list]);
  const stop = () => api.POST(`${address}/cancel`, { params });
  return {
    cancel: useMutation({ mutationFn: stop, onSettled: refresh }),
    rename: (name: string) => api.PATCH(address, { params, body: { name } }).then(refresh),
    async remove() {
      await api.DELETE(address, { params });
      await client.invalidateQueries({ queryKey: [kind, id], refetchType: "none" });
      await client.invalidateQueries({ queryKey: [list] });
    },
  };
}
