import { Navigate, type RouteObject } from "react-router";

import { AccountPage } from "@/features/accounts/AccountPage";
import { Onward } from "@/features/accounts/SignIn";
import { ComparisonList } from "@/features/compare/ComparisonList";
import { ComparisonPage } from "@/features/compare/ComparisonPage";
import { DialogPage } from "@/features/dialog/DialogPage";
import { ExperimentPage } from "@/features/experiments/ExperimentPage";
import { HomePage } from "@/features/experiments/HomePage";
import { PlatesTab } from "@/features/experiments/PlatesTab";
import { TableView } from "@/features/experiments/TableView";
import { ExploreView } from "@/features/explore/ExploreView";
import { FilesView } from "@/features/import/FilesView";
import { ImportPage } from "@/features/import/ImportPage";
import { SettingsView } from "@/features/import/SettingsView";
import { ModelPage } from "@/features/models/ModelPage";
import { ModelsPage } from "@/features/models/ModelsPage";
import { ReleaseButton } from "@/components/result/ReleaseButton";
import { PublishMenu } from "@/features/publish/PublishMenu";
import { AnalysisList } from "@/features/results/AnalysisList";
import { AnalysisPage } from "@/features/results/AnalysisPage";
import { RoutinePage } from "@/features/routine/RoutinePage";

import { MODEL_TABS } from "./modelTabs";
import { RESULT_TABS } from "./resultTabs";
import { NotFound, PageCrash } from "./RouteErrors";
import { Shell } from "./Shell";

const experimentViews: RouteObject[] = [
  { index: true, Component: TableView },
  { path: "plates", Component: PlatesTab },
  { path: "explore/:view?", Component: ExploreView },
  { path: "analyses", Component: AnalysisList },
  { path: "analyses/new", Component: DialogPage },
  { path: "comparisons", Component: ComparisonList },
  { path: "settings", Component: SettingsView },
  { path: "files", Component: FilesView },
];

const resultActions = (
  <>
    <ReleaseButton />
    <PublishMenu />
  </>
);

const pages: RouteObject[] = [
  { index: true, Component: HomePage },
  { path: "import", Component: ImportPage },
  { path: "experiments", element: <Navigate to="/" replace /> },
  { path: "experiments/:experimentId", Component: ExperimentPage, children: experimentViews },
  {
    path: "analyses/:analysisId/:tab?",
    element: <AnalysisPage tabs={RESULT_TABS} action={resultActions} />,
  },
  { path: "comparisons/:comparisonId", Component: ComparisonPage },
  { path: "models", Component: ModelsPage },
  { path: "models/:modelId/:tab?", element: <ModelPage tabs={MODEL_TABS} /> },
  { path: "routine", Component: RoutinePage },
  { path: "account", Component: AccountPage },
  { path: "sign-in", Component: Onward },
  { path: "*", Component: NotFound },
];

export const routes: RouteObject[] = [
  {
    Component: Shell,
    ErrorBoundary: PageCrash,
    // The inner boundary keeps the header in place when a page fails.
    children: [{ ErrorBoundary: PageCrash, children: pages }],
  },
];
