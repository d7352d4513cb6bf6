import { ItemMenu } from "@/components/ItemMenu";

import { type ComparisonSummary, useComparisonActions } from "./comparison";

export function ComparisonMenu(props: { comparison: ComparisonSummary; onDeleted?: () => void }) {
  const { id, name } = props.comparison;
  const { rename, remove } = useComparisonActions(id);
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
