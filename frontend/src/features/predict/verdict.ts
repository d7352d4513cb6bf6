import { formatLabel, formatRows } from "@/components/result/predictions";
import type { Schemas } from "@/lib/client";

export type Entry = Schemas["NewPrediction"];
export type Predictions = Schemas["PredictionResult"];

export const UNLIKE = "Unlike the training samples";

const REASONS: Record<NonNullable<Entry["reason"]>, string> = {
  new_pattern: "Has a pattern that they lack",
  extreme: "Lies beyond their range",
  no_neighbour: "Is far from every one of them",
  far_from_classes: "Is far from every class",
  incomplete: "Lacks too many values",
  unusable: "Cannot be preprocessed",
};

const UNTESTED: Record<NonNullable<Entry["untested"]>, string> = {
  training_row: "a copy of a training row",
  no_label: "no label to score",
  unusable: "empty, broken or a stray replicate",
};

/** Why it is unlike the training samples, and which of its rows count for nothing. */
export function remarks({ reason, predicted, extrapolated, left_out, untested }: Entry): string {
  return [
    reason && `${REASONS[reason]}.`,
    reason && predicted !== null && `The model says ${formatLabel(predicted)}.`,
    extrapolated && `No answer; extrapolated: ${formatLabel(extrapolated.predicted)}.`,
    left_out.length > 0 && `Rows left out: ${formatRows(left_out)}.`,
    untested && `Not in the test: ${UNTESTED[untested]}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** With as many decimals as the expected error has in two digits. */
export function formatValue(value: number, { expected_error: error }: Entry): string {
  if (!error || error < 1e-6) return formatLabel(value);
  return value.toFixed(Math.max(0, 1 - Math.floor(Math.log10(error))));
}

/** What to tell the chemist. Outside the domain, that is never the model's answer. */
export function verdict(entry: Entry, task: Predictions["task"]): string {
  if (!entry.in_domain) return UNLIKE;
  if (task === "exploration") return "Like the training samples";
  const { predicted } = entry;
  return typeof predicted === "number" ? formatValue(predicted, entry) : formatLabel(predicted);
}
