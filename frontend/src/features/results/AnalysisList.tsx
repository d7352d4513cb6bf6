import { ActionButton } from "@/components/kit";
import { ExperimentWork } from "@/components/WorkList";
import { type AnalysisSummary } from "@/lib/analysis";
import { api } from "@/lib/client";
import { useExperimentContext } from "@/lib/experiment";
import { useWorkActions, useWorkList } from "@/lib/work";

import { AnalysisMenu } from "./AnalysisMenu";

export function AnalysisList() {
  const { id: experiment_id, can_edit } = useExperimentContext().experiment;
  const list = useWorkList(["analyses", experiment_id], (query) =>
    api.GET("/api/experiments/{experiment_id}/analyses", {
      params: { path: { experiment_id }, query },
    }),
  );
  return (
    <ExperimentWork
      label="Analyses"
      list={list}
      address={({ id }) => `/analyses/${id}`}
      details={({ differences }) => differences.join(" · ")}
      stop={(analysis) => can_edit && <Cancel analysis={analysis} />}
      outcome={({ headline, error, preliminary }) =>
        headline ?? error ?? (preliminary && `${preliminary.headline}; no p-value`)
      }
      actions={(analysis) => can_edit && <AnalysisMenu analysis={analysis} />}
      hint="An analysis tells how well a model will do on samples that it has never seen."
      setUp="new"
    />
  );
}

function Cancel({ analysis }: { analysis: AnalysisSummary }) {
  const { cancel } = useWorkActions("analysis", analysis.id);
  return (
    <ActionButton action={cancel} size="compact-xs" aria-label={`Cancel ${analysis.name}`}>
      Cancel
    </ActionButton>
  );
}
