import type { Tab } from "@/components/NavTabs";
import type { Result } from "@/components/result/context";
import { AcceptanceTab } from "@/features/diagnostics/AcceptanceTab";
import { OutliersTab } from "@/features/diagnostics/OutliersTab";
import { RocTab } from "@/features/diagnostics/RocTab";
import { PredictTab } from "@/features/predict/PredictTab";
import { SamplesTab } from "@/features/results/PredictionTable";
import { clusteringOf, ClustersTab, HeatMapTab } from "@/features/results/tabs/ClusterTabs";
import { ReadBackTab } from "@/features/results/calibration/ReadBackTab";
import { FeaturesTab } from "@/features/results/tabs/FeaturesTab";
import { FingerprintTab, hasFingerprint } from "@/features/results/tabs/FingerprintTab";
import { HoldoutTab } from "@/features/results/tabs/HoldoutTab";
import { ModelTab } from "@/features/results/tabs/ModelTab";
import { QualityTab } from "@/features/results/tabs/QualityTab";
import { ScoresTab } from "@/features/results/tabs/ScoresTab";
import { SearchTab } from "@/features/results/tabs/SearchTab";
import { SummaryTab } from "@/features/results/tabs/SummaryTab";
import { ValidationTab } from "@/features/results/tabs/ValidationTab";

const isValidated = (result: Result) => result.kind === "validated";
const hasModel = (result: Result) => result.has_model;

export const RESULT_TABS: Tab<Result>[] = [
  { path: "", label: "Summary", Component: SummaryTab },
  { path: "search", label: "Search", Component: SearchTab, applies: (r) => r.search },
  { path: "samples", label: "Samples", Component: SamplesTab, applies: isValidated },
  { path: "validation", label: "Validation", Component: ValidationTab, applies: (r) => r.cv },
  { path: "holdout", label: "Hold-out", Component: HoldoutTab, applies: (r) => r.holdout },
  {
    path: "scores",
    label: "Scores",
    Component: ScoresTab,
    applies: (r) => isValidated(r) && r.score_plot,
  },
  {
    path: "roc",
    label: "ROC",
    Component: RocTab,
    applies: (r) => (r.cv ?? r.holdout) && r.classes?.[1],
  },
  {
    path: "acceptance",
    label: "Acceptance",
    Component: AcceptanceTab,
    applies: (r) => r.training_predictions[0]?.accepted,
  },
  { path: "outliers", label: "Outliers", Component: OutliersTab, applies: hasModel },
  { path: "features", label: "Features", Component: FeaturesTab, applies: isValidated },
  { path: "clusters", label: "Clusters", Component: ClustersTab, applies: clusteringOf },
  { path: "heat-map", label: "Heat map", Component: HeatMapTab, applies: clusteringOf },
  { path: "fingerprint", label: "Fingerprint", Component: FingerprintTab, applies: hasFingerprint },
  { path: "quality", label: "Quality control", Component: QualityTab, applies: (r) => r.quality },
  {
    path: "read-back",
    label: "Read back",
    Component: ReadBackTab,
    applies: (r) => r.kind === "curve",
  },
  { path: "model", label: "Model", Component: ModelTab, applies: hasModel },
  { path: "predict", label: "Predict", Component: PredictTab, applies: hasModel },
];
