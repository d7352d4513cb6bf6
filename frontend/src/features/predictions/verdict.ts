import type { Schemas } from "@/lib/client";

import { formatLabel } from "../results/predictions";

export type Entry = Schemas["NewPrediction"];
export type Predictions = Schemas["PredictionResult"];

export const UNLIKE = "Unlike the training samples";

export const REASONS: Record<NonNullable<Entry["reason"]>, string> = {
  new_pattern: "Has a pattern that they lack",
  extreme: "Lies beyond their range",
  no_neighbour: "Is far from every one of them",
  incomplete: "Lacks too many values",
  unusable: "Cannot be preprocessed",
};

/** What to tell the chemist. Outside the domain, that is never the model's answer. */
export function verdict(entry: Entry, task: Predictions["task"]): string {
  if (!entry.in_domain) return UNLIKE;
  return task === "exploration" ? "Like the training samples" : formatLabel(entry.predicted);
}
