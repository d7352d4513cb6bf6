import { useQuery } from "@tanstack/react-query";

import { isPending } from "@/lib/analysis";
import { api, type Schemas, unwrap } from "@/lib/client";

import { useResult } from "../results/context";

export type Work = Pick<Schemas["DiagnosticsDetail"], "status" | "progress" | "error">;

/** The server answers as soon as the work ends, or after this long with its progress. */
export const WAIT = { wait: 1 };

/** Follows work on the server to its end. */
export function useWork<T extends Work>(
  queryKey: unknown[],
  read: (signal: AbortSignal) => Promise<{ data?: T }>,
  enabled = true,
) {
  return useQuery({
    queryKey,
    enabled,
    queryFn: ({ signal }) => unwrap(read(signal)),
    refetchInterval: ({ state }) =>
      state.data && isPending(state.data) && (state.error ? 2_000 : 20),
    staleTime: ({ state }) => (state.data?.status === "completed" ? Infinity : 0),
    structuralSharing: false,
  });
}

export function useDiagnostics() {
  const analysis_id = useResult().analysis.id;
  return useWork(["diagnostics", analysis_id], (signal) =>
    api.GET("/api/analyses/{analysis_id}/diagnostics", {
      params: { path: { analysis_id }, query: WAIT },
      signal,
    }),
  );
}

export function useOutOfFold(enabled: boolean) {
  const analysis_id = useResult().analysis.id;
  return useWork(
    ["diagnostics", analysis_id, "out-of-fold"],
    (signal) =>
      api.GET("/api/analyses/{analysis_id}/diagnostics/out-of-fold", {
        params: { path: { analysis_id }, query: WAIT },
        signal,
      }),
    enabled,
  );
}

export function useContributions(row: number) {
  const analysis_id = useResult().analysis.id;
  return useWork(["diagnostics", analysis_id, "contributions", row], (signal) =>
    api.GET("/api/analyses/{analysis_id}/diagnostics/contributions/{row}", {
      params: { path: { analysis_id, row }, query: WAIT },
      signal,
    }),
  );
}
