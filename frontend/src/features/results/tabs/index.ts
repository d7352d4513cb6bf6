import type { ComponentType } from "react";

import type { Result } from "../context";
import { AcceptanceTab } from "../diagnostics/AcceptanceTab";
import { OutliersTab } from "../diagnostics/OutliersTab";
import { RocTab } from "../diagnostics/RocTab";
import { PredictTab } from "../predict/PredictTab";
import { FeaturesTab } from "./FeaturesTab";
import { HoldoutTab } from "./HoldoutTab";
import { ModelTab } from "./ModelTab";
import { SamplesTab } from "./SamplesTab";
import { ScoresTab } from "./ScoresTab";
import { SummaryTab } from "./SummaryTab";
import { ValidationTab } from "./ValidationTab";

export interface Tab {
  /** The last part of its address. */
  path: string;
  label: string;
  /** Reads the analysis with `useResult`. */
  Component: ComponentType;
  /** Every result has the tab by default. */
  applies?: (result: Result) => unknown;
}

const supervised = (result: Result) => result.task !== "exploration";

export const TABS: Tab[] = [
  { path: "", label: "Summary", Component: SummaryTab },
  { path: "samples", label: "Samples", Component: SamplesTab, applies: supervised },
  { path: "validation", label: "Validation", Component: ValidationTab, applies: (r) => r.cv },
  { path: "holdout", label: "Hold-out", Component: HoldoutTab, applies: (r) => r.holdout },
  {
    path: "scores",
    label: "Scores",
    Component: ScoresTab,
    applies: (r) => supervised(r) && r.score_plot,
  },
  {
    path: "roc",
    label: "ROC",
    Component: RocTab,
    applies: (r) => r.task === "classification" && (r.cv ?? r.holdout) && r.classes?.[1],
  },
  {
    path: "acceptance",
    label: "Acceptance",
    Component: AcceptanceTab,
    applies: (r) => r.request.method === "simca",
  },
  { path: "outliers", label: "Outliers", Component: OutliersTab },
  { path: "features", label: "Features", Component: FeaturesTab, applies: supervised },
  { path: "model", label: "Model", Component: ModelTab },
  { path: "predict", label: "Predict", Component: PredictTab },
];
