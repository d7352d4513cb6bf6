import { formatNumber, formatPercent } from "@/lib/format";

import type { Result } from "./context";
import type { Metrics } from "./predictions";

export interface Metric {
  key: string;
  label: string;
  help: string;
  format: (value: number | null | undefined) => string;
}

const share = { format: (value?: number | null) => formatPercent(value) };
const index = { format: (value?: number | null) => value?.toFixed(3) ?? "–" };
const plain = { format: (value?: number | null) => formatNumber(value) };

export const ACCURACY: Metric = {
  key: "accuracy",
  label: "Accuracy",
  help: "The share assigned to the right class.",
  ...share,
};
export const BALANCED_ACCURACY: Metric = {
  key: "balanced_accuracy",
  label: "Balanced accuracy",
  help: "Accuracy with every class counting equally, however small.",
  ...share,
};
export const RMSE: Metric = {
  key: "rmse",
  label: "RMSE",
  help: "Root mean square error: the typical error, in the label's units.",
  ...plain,
};
export const Q2: Metric = {
  key: "r2",
  label: "Q² (R² for training)",
  help: "The share of variance predicted. 1 is perfect; 0 is no better than the mean.",
  ...index,
};

const CLASS_METRICS: Metric[] = [
  ACCURACY,
  BALANCED_ACCURACY,
  {
    key: "f1_macro",
    label: "Macro F1",
    help: "Balances missed and false assignments, averaged over the classes. 1 is perfect.",
    ...index,
  },
  {
    key: "mcc",
    label: "MCC",
    help: "Matthews correlation between true and predicted class. 1 is perfect; 0 is chance.",
    ...index,
  },
  {
    key: "kappa",
    label: "Cohen's kappa",
    help: "Agreement beyond what chance would give. 1 is perfect; 0 is chance.",
    ...index,
  },
  {
    key: "roc_auc",
    label: "ROC AUC",
    help: "How often a member of a class outscores a non-member. 1 is perfect; 0.5 is chance.",
    ...index,
  },
];

const QUANTITY_METRICS: Metric[] = [
  RMSE,
  {
    key: "mae",
    label: "MAE",
    help: "Mean absolute error: less swayed by a few large errors.",
    ...plain,
  },
  { key: "bias", label: "Bias", help: "The mean of predicted minus reference.", ...plain },
  Q2,
  {
    key: "rpd",
    label: "RPD",
    help: "The spread of the reference values over the spread of the errors. Higher is better.",
    ...plain,
  },
];

export function metricsOf({ task }: Result): Metric[] {
  return task === "regression" ? QUANTITY_METRICS : CLASS_METRICS;
}

/** The figure by which models and settings are ranked. */
export function rankingMetric({ task }: Result): Metric {
  return task === "regression" ? RMSE : BALANCED_ACCURACY;
}

export function figure(
  figures: Metrics | Record<string, number | null> | null | undefined,
  { key }: Metric,
): number | null {
  const values = (figures ?? {}) as Record<string, unknown>;
  const value = key === "r2" ? (values.q2 ?? values.r2) : values[key];
  if (typeof value !== "number") return null;
  // A least-squares fit has no bias; what remains is rounding.
  return key === "bias" && Math.abs(value) < 1e-9 * Number(values.rmse) ? 0 : value;
}
