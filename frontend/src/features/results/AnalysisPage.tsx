import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useNavigate, useParams } from "react-router";

import { CompareButton } from "@/components/CompareButton";
import { LinkButton } from "@/components/kit";
import { type Tab, TabbedViews } from "@/components/NavTabs";
import { Page, Unopened } from "@/components/Page";
import { useClassStyles } from "@/components/plot/palette";
import { FiguresOf } from "@/components/plot/look";
import { type Result, ResultContext, type ResultView } from "@/components/result/context";
import { SelectionProvider } from "@/components/result/selection";
import { ErrorMessage } from "@/components/States";
import { type Analysis, labelOf, requestToRepeat, useAnalysis, useRevision } from "@/lib/analysis";
import { useCatalog } from "@/lib/experiment";
import { count } from "@/lib/format";

import { AnalysisMenu, dialogAddress } from "./AnalysisMenu";
import { SelectionBar } from "./Exclusions";
import { Unfinished } from "./Unfinished";

const HOME = { label: "Experiments", to: "/" };

/** What this and other features show of a completed analysis. */
interface Parts {
  tabs: Tab<Result>[];
  /** Stands beside the page's own actions. */
  action: ReactNode;
}

export function AnalysisPage(parts: Parts) {
  const { analysisId = "" } = useParams();
  const query = useAnalysis(analysisId);
  if (!query.data || query.error?.status === 404)
    return <Unopened title="Analysis" parents={[HOME]} query={query} />;
  return <WithTable key={analysisId} analysis={query.data} error={query.error} parts={parts} />;
}

function WithTable(props: { analysis: Analysis; error: Error | null; parts: Parts }) {
  const { analysis, error, parts } = props;
  const revision = useRevision(analysis);
  const catalog = useCatalog();
  if (!revision.data || !catalog.data)
    return <Unopened title={analysis.name} query={revision.data ? catalog : revision} />;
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

function Completed(props: Omit<ResultView, "styles"> & { parts: Parts }) {
  const { analysis, result, experiment, catalog, parts } = props;
  const styles = useClassStyles(analysis, result.classes && result.request.label_column);
  const view = useMemo(
    () => ({ analysis, result, experiment, catalog, styles }),
    [analysis, result, experiment, catalog, styles],
  );

  const actions = (
    <>
      {experiment.can_edit && (
        <LinkButton to={dialogAddress(analysis)} leftSection={<SlidersHorizontal size={15} />}>
          Change and rerun
        </LinkButton>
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
            <TabbedViews
              label="Result"
              kind="analysis"
              address={`/analyses/${analysis.id}`}
              subject={result}
              tabs={parts.tabs}
            />
            <SelectionBar />
          </Frame>
        </SelectionProvider>
      </FiguresOf>
    </ResultContext>
  );
}
