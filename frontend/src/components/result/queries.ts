import { api } from "@/lib/client";
import { useWork, WAIT } from "@/lib/work";

import { useResult } from "./context";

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
    { enabled },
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
