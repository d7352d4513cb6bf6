import { Alert, Stack } from "@mantine/core";
import { useSearchParams } from "react-router";

import { PageLink, Prose, TextButton } from "@/components/kit";
import { Loaded } from "@/components/States";
import { type Analysis, useAnalysis, useRevision } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { useCatalog, useExperimentContext } from "@/lib/experiment";

import { AnalysisDialog } from "./AnalysisDialog";
import { useDraft } from "./useDraft";

type Catalog = Schemas["Catalog"];

/** The dialog for a new analysis, or with `?from=` for a changed copy of an earlier one. */
export function DialogPage() {
  const from = useSearchParams()[0].get("from");
  return (
    <Loaded query={useCatalog()}>
      {(catalog) =>
        from ? <Reopened key={from} id={from} catalog={catalog} /> : <New catalog={catalog} />
      }
    </Loaded>
  );
}

function New({ catalog }: { catalog: Catalog }) {
  const { experiment } = useExperimentContext();
  const owner = useDraft(experiment);
  return <AnalysisDialog key={experiment.revision_id} {...{ experiment, catalog, owner }} />;
}

function Reopened({ id, catalog }: { id: string; catalog: Catalog }) {
  return (
    <Loaded query={useAnalysis(id)}>
      {(analysis) => <Copy analysis={analysis} catalog={catalog} />}
    </Loaded>
  );
}

function Copy({ analysis, catalog }: { analysis: Analysis; catalog: Catalog }) {
  const current = useExperimentContext().experiment;
  const original = useRevision(analysis);
  const owner = useDraft(current, analysis);
  const outdated = owner.choices.revision_id !== current.revision_id;
  return (
    <Stack gap="sm">
      <Prose c="dimmed">
        {owner.isUnchanged ? "These are the settings of" : "These are changed settings, based on"}{" "}
        <PageLink to={`/analyses/${analysis.id}`} underline="always">
          {analysis.name}
        </PageLink>
        . Running them makes a new analysis and keeps that one.
      </Prose>
      {outdated && (
        <Alert role="note" color="yellow" p="xs">
          The table has changed since, and this runs on the table as it was then.{" "}
          <TextButton underline="always" onClick={owner.moveToCurrentTable}>
            Use the current table
          </TextButton>
        </Alert>
      )}
      <Loaded query={original}>
        {(earlier) => (
          <AnalysisDialog
            key={owner.choices.revision_id}
            {...{ catalog, owner }}
            experiment={outdated ? earlier : current}
            isNamed={analysis.given_name !== null}
          />
        )}
      </Loaded>
    </Stack>
  );
}
