import { Button, Paper } from "@mantine/core";
import { Link } from "react-router";

import { Empty } from "@/components/States";
import { WorkList } from "@/components/WorkList";
import { type AnalysisSummary, useAnalysisActions } from "@/lib/analysis";
import { api } from "@/lib/client";
import { useExperimentContext } from "@/lib/experiment";
import { useWorkList } from "@/lib/work";

import { AnalysisMenu } from "./AnalysisMenu";

export function AnalysisList() {
  const { id: experiment_id, can_edit } = useExperimentContext().experiment;
  const list = useWorkList(["analyses", experiment_id], (query) =>
    api.GET("/api/experiments/{experiment_id}/analyses", {
      params: { path: { experiment_id }, query },
    }),
  );
  return (
    <Paper withBorder p="md">
      <WorkList
        label="Analyses"
        list={list}
        address={({ id }) => `/analyses/${id}`}
        details={({ differences }) => differences.join(" · ")}
        stop={(analysis) => can_edit && <Cancel analysis={analysis} />}
        outcome={({ headline, error, preliminary }) =>
          headline ?? error ?? (preliminary && `${preliminary.headline}; no p-value`)
        }
        actions={(analysis) => can_edit && <AnalysisMenu analysis={analysis} />}
        empty={
          <Empty
            title="No analyses yet"
            hint="An analysis tells how well a model will do on samples that it has never seen."
          >
            {can_edit && (
              <Button component={Link} to="new" variant="default">
                Set up the first
              </Button>
            )}
          </Empty>
        }
      />
    </Paper>
  );
}

function Cancel({ analysis }: { analysis: AnalysisSummary }) {
  const { cancel } = useAnalysisActions(analysis.id);
  return (
    <Button
      size="compact-xs"
      variant="default"
      aria-label={`Cancel ${analysis.name}`}
      loading={cancel.isPending}
      onClick={() => cancel.mutate()}
    >
      Cancel
    </Button>
  );
}
