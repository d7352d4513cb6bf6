import { Button } from "@mantine/core";
import { SlidersHorizontal } from "lucide-react";
import { type ComponentType, type ReactNode, useMemo } from "react";
import { Link, useNavigate, useParams } from "react-router";

import { CompareButton } from "@/components/CompareButton";
import { NavTabs } from "@/components/NavTabs";
import { Page } from "@/components/Page";
import { useClassStyles } from "@/components/plot/palette";
import { FiguresOf } from "@/components/plot/look";
import { type Result, ResultContext, type ResultView } from "@/components/result/context";
import { SelectionProvider } from "@/components/result/selection";
import { Empty, ErrorMessage, Loaded } from "@/components/States";
import { type Analysis, labelOf, requestToRepeat, useAnalysis, useRevision } from "@/lib/analysis";
import { useCatalog } from "@/lib/experiment";
import { count } from "@/lib/format";

import { AnalysisMenu, dialogAddress } from "./AnalysisMenu";
import { SelectionBar } from "./Exclusions";
import { Unfinished } from "./Unfinished";

const HOME = { label: "Experiments", to: "/" };

export interface Tab {
  /** The last part of its address. */
  path: string;
  label: string;
  /** Reads the analysis with `useResult`. */
  Component: ComponentType;
  /** Every result has the tab by default. */
  applies?: (result: Result) => unknown;
}

/** What this and other features show of a completed analysis. */
interface Parts {
  tabs: Tab[];
  /** Stands beside the page's own actions. */
  action: ReactNode;
}

export function AnalysisPage(parts: Parts) {
  const { analysisId = "" } = useParams();
  const query = useAnalysis(analysisId);
  const isGone = query.error?.status === 404;
  if (!query.data || isGone) {
    return (
      <Page title="Analysis" parents={[HOME]}>
        {isGone ? (
          <ErrorMessage error={query.error} />
        ) : (
          <Loaded query={query}>{() => null}</Loaded>
        )}
      </Page>
    );
  }
  return <WithTable key={analysisId} analysis={query.data} error={query.error} parts={parts} />;
}

function WithTable({
  analysis,
  error,
  parts,
}: {
  analysis: Analysis;
  error: Error | null;
  parts: Parts;
}) {
  const revision = useRevision(analysis);
  const catalog = useCatalog();
  if (!revision.data || !catalog.data) {
    return (
      <Page title={analysis.name}>
        <Loaded query={revision}>{() => <Loaded query={catalog}>{() => null}</Loaded>}</Loaded>
      </Page>
    );
  }
  const known = { analysis, experiment: revision.data, catalog: catalog.data };
  if (analysis.result) return <Completed {...known} parts={parts} result={analysis.result} />;
  return (
    <Frame {...known}>
      {error && <ErrorMessage error={error} />}
      <Unfinished analysis={analysis} editable={revision.data.can_edit} />
    </Frame>
  );
}

interface FrameProps extends Pick<ResultView, "analysis" | "experiment" | "catalog"> {
  actions?: ReactNode;
  children: ReactNode;
}

function Frame({ analysis, experiment, catalog, actions, children }: FrameProps) {
  const navigate = useNavigate();
  const home = `/experiments/${experiment.id}`;
  const { request, result } = analysis;
  const facts = [
    // An automatic name says the method already.
    analysis.given_name !== null && labelOf(catalog.methods, request.method),
    result && count(result.n_samples, "sample"),
    result && result.n_rows !== result.n_samples && count(result.n_rows, "row"),
    result && count(result.n_features, "feature"),
    result?.cv &&
      `${labelOf(catalog.cv_methods, result.cv.method)}, ${count(result.cv.n_folds, "fold")}`,
    result?.cv && request.group_column && `grouped by ${request.group_column}`,
    request.cv_repeats > 1 && count(request.cv_repeats, "repeat"),
    request.exclusions.length > 0 && `${count(request.exclusions.length, "row")} excluded`,
  ];
  return (
    <Page
      title={analysis.name}
      description={facts.filter(Boolean).join(" · ")}
      parents={[
        HOME,
        { label: experiment.name, to: home },
        { label: "Analyses", to: `${home}/analyses` },
      ]}
      actions={
        <>
          {actions}
          {experiment.can_edit && (
            <AnalysisMenu analysis={analysis} onDeleted={() => void navigate(`${home}/analyses`)} />
          )}
        </>
      }
    >
      {children}
    </Page>
  );
}

function Completed({
  analysis,
  result,
  experiment,
  catalog,
  parts,
}: Omit<ResultView, "styles"> & { parts: Parts }) {
  const { tab: path = "" } = useParams();
  const styles = useClassStyles(analysis, result.classes && result.request.label_column);
  const view = useMemo(
    () => ({ analysis, result, experiment, catalog, styles }),
    [analysis, result, experiment, catalog, styles],
  );
  const tabs = parts.tabs.filter((tab) => !tab.applies || tab.applies(result));
  const current = tabs.find((tab) => tab.path === path);
  const address = `/analyses/${analysis.id}`;
  const actions = (
    <>
      {experiment.can_edit && (
        <Button
          component={Link}
          to={dialogAddress(analysis)}
          variant="default"
          leftSection={<SlidersHorizontal size={15} />}
        >
          Change and rerun
        </Button>
      )}
      {experiment.can_edit && result.cv && (
        <CompareButton table={analysis} request={requestToRepeat(analysis)} />
      )}
      {parts.action}
    </>
  );
  return (
    <ResultContext value={view}>
      <FiguresOf value={view.experiment.id}>
        <SelectionProvider>
          <Frame {...view} actions={actions}>
            <NavTabs
              label="Result"
              tabs={tabs.map(({ label, path }) => ({
                label,
                to: path ? `${address}/${path}` : address,
                end: true,
              }))}
            />
            {current ? <current.Component /> : <Empty title="This analysis has no such view" />}
            <SelectionBar />
          </Frame>
        </SelectionProvider>
      </FiguresOf>
    </ResultContext>
  );
}
