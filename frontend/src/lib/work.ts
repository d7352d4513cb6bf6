import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { type Schemas, unwrap } from "./client";

/** Whatever the server computes in the background: an analysis, a diagnosis, a prediction. */
export type Work = Pick<Schemas["AnalysisSummary"], "status" | "progress">;

const PAGE_SIZE = 20;

/** The server answers as soon as the work ends, or after this many seconds with its progress. */
export const WAIT = { wait: 0.5 };

export function isPending({ status }: Work): boolean {
  return status === "queued" || status === "running";
}

/** Follows work to its end. */
export function useWork<T extends Work>(
  queryKey: unknown[],
  read: (signal: AbortSignal) => Promise<{ data?: T }>,
  options?: {
    enabled?: boolean;
    staleTime?: number;
    structuralSharing?: boolean;
    placeholderData?: typeof keepPreviousData;
  },
) {
  return useQuery({
    queryKey,
    queryFn: ({ signal }) => unwrap(read(signal)),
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
  read: (range: {
    offset: number;
    limit: number;
  }) => Promise<{ data?: { items: T[]; total: number } }>,
) {
  const [page, setPage] = useState(1);
  const query = useQuery({
    queryKey: [...queryKey, page],
    queryFn: () => unwrap(read({ offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE })),
    staleTime: 0,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.items.some(isPending) && 1_000,
  });
  const pages = Math.max(1, Math.ceil((query.data?.total ?? Infinity) / PAGE_SIZE));
  if (page > pages) setPage(pages);
  return { query, page, pages, setPage };
}
