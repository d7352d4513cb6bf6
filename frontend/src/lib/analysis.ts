import { useQuery } from "@tanstack/react-query";

import { api, type Schemas, unwrap } from "./client";
import { readExperiment } from "./experiment";
import { formatChoice } from "./format";
import { useWork, WAIT } from "./work";

export type Analysis = Schemas["AnalysisDetail"];
export type AnalysisSummary = Schemas["AnalysisSummary"];
export type AnalysisRequest = Schemas["AnalysisRequest-Input"];
/** A request that may leave the method to the server. */
export type DraftRequest = Schemas["DraftRequest"];
type ResolvedRequest = Schemas["AnalysisRequest-Output"];

/** The table that a request is about: by default the experiment's current revision. */
export interface TableRef {
  experiment_id: string;
  revision_id?: string;
}

export function useAnalysis(analysis_id: string) {
  // The client's types leave out the fields that a kind of result always holds as null.
  return useWork(
    ["analysis", analysis_id],
    (signal) =>
      api.GET("/api/analyses/{analysis_id}", {
        params: { path: { analysis_id }, query: { ...WAIT, abridge: true } },
        signal,
      }) as Promise<{ data?: Analysis }>,
  );
}

/** What the user chose, with the hold-out set that was drawn: a rerun must not draw another. */
export function requestToRepeat({ submitted, request }: Analysis) {
  return { ...submitted, holdout: request.holdout };
}

/** The dialog's address with settings to start from. No server limits a fragment's length. */
export function withSettings(address: string, settings: DraftRequest): string {
  return `${address}#settings=${encodeURIComponent(JSON.stringify(settings))}`;
}

export function startAnalysis(
  { experiment_id, revision_id }: TableRef,
  body: AnalysisRequest,
  name?: string,
) {
  return unwrap(
    api.POST("/api/experiments/{experiment_id}/analyses", {
      params: { path: { experiment_id }, query: { revision_id, name } },
      body,
    }),
  );
}

/** The label of a catalog entry, such as "Group K-Fold" for `group`. */
export function labelOf(choices: Schemas["Choice"][], name: string | null): string {
  return choices.find((choice) => choice.name === name)?.label ?? name ?? "";
}

/** A parameter's value or grid: "0.001", or "1, 2, 3 … 20". */
export function formatParameter(value: ResolvedRequest["params"][string] | undefined): string {
  if (value == null) return "–";
  if (typeof value === "string") return formatChoice(value);
  if (Array.isArray(value)) {
    const items = value.map(formatParameter);
    return items.length > 6
      ? `${items.slice(0, 3).join(", ")} … ${items.at(-1)}`
      : items.join(", ");
  }
  const rounded = Number.isInteger(value) ? value : Number(value.toPrecision(3));
  const size = Math.abs(rounded);
  const extreme = size !== 0 && (size < 1e-3 || size >= 1e6);
  return extreme ? rounded.toExponential().replace("e+", "e") : String(rounded);
}

/** The experiment with its table as it was at one revision. */
export function useRevision({ experiment_id, revision_id }: Required<TableRef>) {
  return useQuery({
    queryKey: ["experiment", experiment_id, "revision", revision_id],
    queryFn: () => readExperiment(experiment_id, revision_id),
  });
}

/** What selection keeps or drops as one, as a heading. */
export const UNIT_NAMES = { feature: "Feature", sensor: "Sensor", interval: "Interval" };
