import { Menu } from "@mantine/core";
import { Link } from "react-router";

import { ItemMenu } from "@/components/ItemMenu";
import { type AnalysisSummary } from "@/lib/analysis";
import { useWorkActions } from "@/lib/work";

type Named = Pick<AnalysisSummary, "id" | "name" | "experiment_id">;

/** Where an analysis opens in the dialog, to be changed and run again. */
export function dialogAddress({ id, experiment_id }: Named): string {
  return `/experiments/${experiment_id}/analyses/new?from=${id}`;
}

export function AnalysisMenu({ analysis, onDeleted }: { analysis: Named; onDeleted?: () => void }) {
  const { rename, remove } = useWorkActions("analysis", analysis.id);
  return (
    <ItemMenu
      kind="analysis"
      name={analysis.name}
      onRename={rename}
      onDelete={() => remove().then(onDeleted)}
      warning={`“${analysis.name}” will be deleted for good, with its results and predictions. The table stays.`}
    >
      <Menu.Item component={Link} to={dialogAddress(analysis)}>
        Change and rerun
      </Menu.Item>
    </ItemMenu>
  );
}
