import { Alert, Anchor, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { Link, useLocation, useSearchParams } from "react-router";

import { Loaded } from "@/components/States";
import { type Analysis, requestToRepeat, useAnalysis, useRevision } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { useCatalog, useExperimentContext } from "@/lib/experiment";

import { AnalysisDialog } from "./AnalysisDialog";
import { type Draft, withChanges } from "./draft";

type Catalog = Schemas["Catalog"];

/** The dialog for a new analysis, or with `?from=` for a changed copy of an earlier one. */
export function DialogPage() {
  const { experiment, selectedRows } = useExperimentContext();
  const from = useSearchParams()[0].get("from");
  // Another view may hand over part of a request, such as a recipe.
  const location = useLocation();
  const handedOver = (location.state as { request?: Draft } | null)?.request;
  const draftKey = `draft ${experiment.revision_id} ${handedOver ? location.key : ""}`;
  return (
    <Loaded query={useCatalog()}>
      {(catalog) =>
        from ? (
          <Reopened key={from} id={from} catalog={catalog} />
        ) : (
          <AnalysisDialog
            key={draftKey}
            {...{ experiment, catalog, selectedRows, draftKey }}
            initial={{ label_column: experiment.suggested_label, ...handedOver }}
          />
        )
      }
    </Loaded>
  );
}

function Reopened({ id, catalog }: { id: string; catalog: Catalog }) {
  return (
    <Loaded query={useAnalysis(id)}>
      {(analysis) => <Copy analysis={analysis} catalog={catalog} />}
    </Loaded>
  );
}

/** Row numbers belong to a revision, so a copy stays on its table unless the user moves it. */
function Copy({ analysis, catalog }: { analysis: Analysis; catalog: Catalog }) {
  const current = useExperimentContext().experiment;
  const original = useRevision(analysis);
  const [moved, setMoved] = useState(false);
  const outdated = !moved && analysis.revision_id !== current.revision_id;
  const request = requestToRepeat(analysis);
  const holdout = request.holdout && { ...request.holdout, rows: [] };
  const initial = withChanges(request, moved ? { rows: null, exclusions: null, holdout } : {});
  return (
    <Stack gap="sm">
      <Text c="dimmed" style={{ overflowWrap: "anywhere" }}>
        These are the settings of{" "}
        <Anchor component={Link} to={`/analyses/${analysis.id}`} underline="always">
          {analysis.name}
        </Anchor>
        . Running them makes a new analysis and keeps that one.
      </Text>
      {outdated && (
        <Alert role="note" color="yellow" p="xs">
          The table has changed since, and this runs on the table as it was then.{" "}
          <Anchor component="button" underline="always" onClick={() => setMoved(true)}>
            Use the current table, with all its rows
          </Anchor>
        </Alert>
      )}
      <Loaded query={original}>
        {(earlier) => (
          <AnalysisDialog
            key={String(moved)}
            {...{ catalog, initial }}
            experiment={outdated ? earlier : current}
            selectedRows={[]}
            draftKey={`draft ${analysis.id} ${moved}`}
          />
        )}
      </Loaded>
    </Stack>
  );
}
