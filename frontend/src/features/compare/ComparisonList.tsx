import { ItemMenu } from "@/components/ItemMenu";
import { ExperimentWork } from "@/components/WorkList";
import { api } from "@/lib/client";
import { useExperimentContext } from "@/lib/experiment";
import { useWorkActions, useWorkList } from "@/lib/work";

import type { ComparisonSummary } from "./comparison";

export function ComparisonList() {
  const { id: experiment_id, can_edit } = useExperimentContext().experiment;
  const list = useWorkList(["comparisons", experiment_id], (query) =>
    api.GET("/api/experiments/{experiment_id}/comparisons", {
      params: { path: { experiment_id }, query },
    }),
  );
  return (
    <ExperimentWork
      label="Comparisons"
      list={list}
      address={({ id }) => `/comparisons/${id}`}
      outcome={({ summary }) => summary ?? "No method gave a result."}
      actions={(comparison) => can_edit && <ComparisonMenu comparison={comparison} />}
      hint="“Compare methods”, under “New analysis” or on a result, runs every suitable method on the same folds and ranks them."
      setUp="../analyses/new"
    />
  );
}

export function ComparisonMenu(props: { comparison: ComparisonSummary; onDeleted?: () => void }) {
  const { id, name } = props.comparison;
  const { rename, remove } = useWorkActions("comparison", id);
  return (
    <ItemMenu
      kind="comparison"
      name={name}
      onRename={rename}
      onDelete={() => remove().then(props.onDeleted)}
      warning={`The ranking “${name}” will be deleted. Its analyses stay, and any that are still running stop.`}
    />
  );
}
