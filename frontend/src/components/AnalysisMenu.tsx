import { ActionIcon, Menu } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { type AnalysisSummary, useAnalysisActions } from "@/lib/analysis";

import { DeleteDialog, RenameDialog } from "./Dialogs";

type Named = Pick<AnalysisSummary, "id" | "name" | "experiment_id">;

/** Where an analysis opens in the dialog, to be changed and run again. */
export function dialogAddress({ id, experiment_id }: Named): string {
  return `/experiments/${experiment_id}/analyses/new?from=${id}`;
}

export function AnalysisMenu(props: { analysis: Named; onDeleted?: () => void }) {
  const { analysis, onDeleted } = props;
  const { rename, remove } = useAnalysisActions(analysis.id);
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = () => setDialog(undefined);
  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${analysis.name}`}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item component={Link} to={dialogAddress(analysis)}>
            Change and rerun
          </Menu.Item>
          <Menu.Item onClick={() => setDialog("rename")}>Rename</Menu.Item>
          <Menu.Item onClick={() => setDialog("delete")}>Delete</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === "rename" && (
        <RenameDialog
          title="Rename analysis"
          name={analysis.name}
          onRename={rename}
          onClose={close}
        />
      )}
      {dialog === "delete" && (
        <DeleteDialog
          title="Delete analysis"
          onDelete={() => remove().then(onDeleted)}
          onClose={close}
        >
          “{analysis.name}” and its results will be deleted for good. The table stays.
        </DeleteDialog>
      )}
    </>
  );
}
