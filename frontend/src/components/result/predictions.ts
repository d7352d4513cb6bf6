import type { Schemas } from "@/lib/client";
import { formatNumber } from "@/lib/format";

import type { Result } from "./context";
import type { LinesOptions } from "./queries";

export type Prediction = Schemas["Prediction"];
export type Metrics = Schemas["ClassMetrics"] | Schemas["QuantityMetrics"];
/** A row of the table or an average of rows, with its label. */
export type Point = Pick<Prediction, "row" | "rows" | "sample" | "true"> & Partial<Prediction>;

export const UNASSIGNED = "No class";

export function rowsOf(point: Pick<Point, "row" | "rows">): number[] {
  return point.rows ?? (point.row === null ? [] : [point.row]);
}

/** 0-based rows as people count them: "1–6, 13". */
export function formatRows(rows: number[]): string {
  const runs: [number, number][] = [];
  for (const row of rows.toSorted((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last?.[1] === row) last[1] = row + 1;
    else runs.push([row + 1, row + 1]);
  }
  return runs.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`)).join(", ");
}

export function formatLabel(label: Prediction["true"]): string {
  return typeof label === "number" ? formatNumber(label, 4) : (label ?? UNASSIGNED);
}

export function isWrong(prediction: Prediction): boolean {
  return prediction.predicted !== prediction.true;
}

/** Predicted minus reference. */
export function residual({ predicted, true: reference }: Prediction): number | null {
  return typeof predicted === "number" && typeof reference === "number"
    ? predicted - reference
    : null;
}

const SOURCES = {
  cross_validation: "Cross-validation",
  holdout: "Hold-out",
  training: "Training",
  external: "External test",
};
type Origin = NonNullable<LinesOptions["source"]>;

/** One set of predictions, by the figures that score it. */
export interface Scored {
  origin: Origin;
  /** Such as "Cross-validation". */
  source: string;
  unit: "sample" | "row";
  metrics: Metrics;
}

/** By sample and by row; only by sample where every sample is one row. */
export function scoredSets(
  origin: Origin,
  { pooled, per_sample }: Pick<Schemas["Evaluation"], "pooled" | "per_sample">,
): [Scored, ...Scored[]] {
  const rows: Scored = { origin, source: SOURCES[origin], unit: "row", metrics: pooled };
  if (!per_sample) return [rows];
  if (per_sample.n === pooled.n) return [{ ...rows, unit: "sample" }];
  return [{ ...rows, unit: "sample", metrics: per_sample }, rows];
}

export function trainingSet({ training, n_rows, n_samples }: Result): Scored | null {
  const unit = n_rows === n_samples ? "sample" : "row";
  return training && { origin: "training", source: SOURCES.training, unit, metrics: training };
}

/** The cross-validated sets, with the one that the summary speaks of first. */
export function validatedSets({ cv }: Result): Scored[] {
  const sets = cv ? scoredSets("cross_validation", cv) : [];
  return cv?.verdict_unit === "row" ? sets.toReversed() : sets;
}

export const SCORE_NAMES = {
  probability: "Probability",
  score: "Score",
  votes: "Votes",
  closeness: "Closeness",
};

/** The column of votes behind majority verdicts, if any of these is one. */
export function votesColumn<Entry extends Pick<Prediction, "votes">>(entries: Entry[]) {
  const value = ({ votes }: Entry) =>
    votes?.map(({ label, n }) => `${n} for ${label ?? "no class"}`).join("; ");
  const help = "How many of the sample's replicates got each class.";
  return entries.some(({ votes }) => votes)
    ? [{ header: "Votes", help, value, order: "votes" }]
    : [];
}
