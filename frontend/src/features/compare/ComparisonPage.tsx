import { Group, Progress, Stack, Text } from "@mantine/core";
import { useNavigate, useParams } from "react-router";

import { ActionButton, Lead } from "@/components/kit";
import { Notices } from "@/components/Notices";
import { Page, Panel, Unopened } from "@/components/Page";
import { DescribedPlot } from "@/components/plot/DescribedPlot";
import { FiguresOf } from "@/components/plot/look";
import { ErrorMessage } from "@/components/States";
import { labelOf } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { useCatalog, useExperiment } from "@/lib/experiment";
import { count, formatPercent, formatTimeLeft } from "@/lib/format";
import { isPending, useWorkActions } from "@/lib/work";

import { type Comparison, useComparison } from "./comparison";
import { ComparisonMenu } from "./ComparisonList";
import { Ranking } from "./Ranking";

export function ComparisonPage() {
  const { comparisonId = "" } = useParams();
  const query = useComparison(comparisonId);
  if (query.data) return <Compared comparison={query.data} error={query.error} />;
  return <Unopened title="Comparison" query={query} />;
}

function sharedSettings({ request }: Comparison, catalog: Schemas["Catalog"]): string {
  const { cv_folds, cv_repeats, preprocessing, feature_selection, exclusions } = request;
  const facts = [
    labelOf(catalog.cv_methods, request.cv_method) +
      (cv_folds ? `, ${count(cv_folds, "fold")}` : ""),
    request.group_column && `grouped by ${request.group_column}`,
    cv_repeats > 1 && count(cv_repeats, "repeat"),
    request.average_replicates && "replicates averaged",
    preprocessing.map(({ step }) => labelOf(catalog.steps, step)).join(", "),
    `Scaling: ${labelOf(catalog.scalings, request.scaling)}`,
    feature_selection &&
      `features selected by ${labelOf(catalog.selection_methods, feature_selection.method)}`,
    request.rows && `${count(request.rows.length, "row")} selected`,
    exclusions.length > 0 && `${count(exclusions.length, "row")} excluded`,
  ];
  return facts.filter(Boolean).join(" · ");
}

function Compared({ comparison, error }: { comparison: Comparison; error: Error | null }) {
  const navigate = useNavigate();
  const experiment = useExperiment(comparison.experiment_id).data;
  const catalog = useCatalog().data;
  const home = `/experiments/${comparison.experiment_id}`;
  const editable = experiment?.can_edit ?? false;
  return (
    <Page
      title={comparison.name}
      description={catalog && sharedSettings(comparison, catalog)}
      parents={[
        { label: "Experiments", to: "/" },
        { label: experiment?.name ?? "Experiment", to: home },
        { label: "Comparisons", to: `${home}/comparisons` },
      ]}
      actions={
        editable && (
          <ComparisonMenu
            comparison={comparison}
            onDeleted={() => void navigate(`${home}/comparisons`)}
          />
        )
      }
    >
      {error && <ErrorMessage error={error} />}
      <Panel label="Answer">
        {isPending(comparison) ? (
          <UnderWay comparison={comparison} editable={editable} />
        ) : (
          <>
            <Lead>{comparison.summary ?? "No method gave a result."}</Lead>
            <Notices notices={comparison.notices} />
          </>
        )}
      </Panel>
      <Ranking comparison={comparison} />
      {comparison.figure && (
        <FiguresOf value={comparison.experiment_id}>
          <DescribedPlot
            description={comparison.figure}
            height={100 + 30 * (comparison.figure.y.ticks?.length ?? 0)}
          />
        </FiguresOf>
      )}
    </Page>
  );
}

function UnderWay({ comparison, editable }: { comparison: Comparison; editable: boolean }) {
  const { cancel } = useWorkActions("comparison", comparison.id);
  const analyses = comparison.methods.flatMap(({ analysis }) => analysis ?? []);
  const ended = analyses.filter((analysis) => !isPending(analysis)).length;
  return (
    <Group wrap="nowrap" gap="xl">
      <Stack gap={6} flex={1}>
        <Text role="status" size="lg">
          {comparison.status === "queued"
            ? "Waiting for a free worker"
            : `${ended} of ${count(analyses.length, "method")} finished`}
        </Text>
        <Progress
          aria-label="Progress"
          value={100 * comparison.progress}
          transitionDuration={300}
        />
        {comparison.status === "running" && (
          <Text c="dimmed">
            {formatPercent(comparison.progress)}, {formatTimeLeft(comparison.seconds_left)}
          </Text>
        )}
      </Stack>
      {editable && <ActionButton action={cancel}>Cancel the rest</ActionButton>}
    </Group>
  );
}
