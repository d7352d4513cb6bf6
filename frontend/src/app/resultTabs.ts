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
  ["", "Summary", SummaryTab],
  ["search", "Search", SearchTab, (r) => r.search],
  ["samples", "Samples", SamplesTab, isValidated],
  ["validation", "Validation", ValidationTab, (r) => r.cv],
  ["holdout", "Hold-out", HoldoutTab, (r) => r.holdout],
  ["scores", "Scores", ScoresTab, (r) => isValidated(r) && r.score_plot],
  ["roc", "ROC", RocTab, (r) => (r.cv ?? r.holdout) && r.classes?.[1]],
  ["acceptance", "Acceptance", AcceptanceTab, (r) => r.training_predictions[0]?.accepted],
  ["outliers", "Outliers", OutliersTab, hasModel],
  ["features", "Features", FeaturesTab, isValidated],
  ["clusters", "Clusters", ClustersTab, clusteringOf],
  ["heat-map", "Heat map", HeatMapTab, clusteringOf],
  ["fingerprint", "Fingerprint", FingerprintTab, hasFingerprint],
  ["quality", "Quality control", QualityTab, (r) => r.quality],
  ["read-back", "Read back", ReadBackTab, (r) => r.kind === "curve"],
  ["model", "Model", ModelTab, hasModel],
  ["predict", "Predict", PredictTab, hasModel],
];
