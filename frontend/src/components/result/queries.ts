import { keepPreviousData } from "@tanstack/react-query";

import type { operations } from "@/lib/api";
import { api, type Schemas, unwrap, useLasting } from "@/lib/client";
import { useWork, WAIT } from "@/lib/work";

import { useResult } from "./context";

export function useDiagnostics() {
  const { analysis, result } = useResult();
  const analysis_id = analysis.id;
  return useWork(
    ["diagnostics", analysis_id],
    (signal) =>
      api.GET("/api/analyses/{analysis_id}/diagnostics", {
        params: { path: { analysis_id }, query: { ...WAIT, abridge: true } },
        signal,
      }),
    { enabled: result.has_model },
  );
}

type LinesCall = operations["get_rows"]["parameters"];
export type ListName = LinesCall["path"]["name"];
export type LinesOptions = NonNullable<LinesCall["query"]>;
export type Line = Schemas["RowLine"];

export const MOST_LINES = 10_000;

function readLines(analysis_id: string, name: ListName, query: LinesOptions, signal?: AbortSignal) {
  return api.GET("/api/analyses/{analysis_id}/rows/{name}", {
    params: { path: { analysis_id, name }, query },
    signal,
  });
}

/** The lines for earlier options stay until the new ones have come. */
export function useLines(name: ListName, options: LinesOptions, enabled = true) {
  const { id } = useResult().analysis;
  return useWork(
    ["diagnostics", id, "rows", name, options],
    (signal) => readLines(id, name, { ...options, ...WAIT }, signal),
    { placeholderData: keepPreviousData, enabled },
  );
}

export async function readAllLines(analysis_id: string, name: ListName, options: LinesOptions) {
  const lines: Line[] = [];
  for (;;) {
    const range = { offset: lines.length, limit: MOST_LINES };
    const { result } = await unwrap(readLines(analysis_id, name, { ...options, ...range }));
    lines.push(...(result?.items ?? []));
    if (!result || lines.length >= result.total) return lines;
  }
}

export function useSamplesOf(rows: number[]) {
  const analysis_id = useResult().analysis.id;
  const params = { path: { analysis_id } };
  return useLasting(
    ["diagnostics", analysis_id, "samples", rows],
    () => api.POST("/api/analyses/{analysis_id}/samples-of-rows", { params, body: { rows } }),
    { enabled: rows.length > 0, placeholderData: keepPreviousData },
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
