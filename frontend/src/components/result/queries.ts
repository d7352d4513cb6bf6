import { keepPreviousData } from "@tanstack/react-query";

import type { operations } from "@/lib/api";
import { api } from "@/lib/client";
import { useWork, WAIT } from "@/lib/work";

import { useResult } from "./context";

export function useDiagnostics() {
  const { analysis, result } = useResult();
  const analysis_id = analysis.id;
  return useWork(
    ["diagnostics", analysis_id],
    (signal) =>
      api.GET("/api/analyses/{analysis_id}/diagnostics", {
        params: { path: { analysis_id }, query: WAIT },
        signal,
      }),
    { enabled: result.has_model },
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

export type FigureOptions = NonNullable<operations["get_figure"]["parameters"]["query"]>;

/** The figure for earlier options stays until the new one has come. */
export function useFigure(name: string, options: FigureOptions) {
  const analysis_id = useResult().analysis.id;
  return useWork(
    ["diagnostics", analysis_id, "figure", name, options],
    (signal) =>
      api.GET("/api/analyses/{analysis_id}/figures/{name}", {
        params: { path: { analysis_id, name }, query: { ...options, ...WAIT } },
        signal,
      }),
    { placeholderData: keepPreviousData },
  );
}
