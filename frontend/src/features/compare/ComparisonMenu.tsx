import { ActionIcon, Menu } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import { useState } from "react";

import { DeleteDialog, RenameDialog } from "@/components/Dialogs";

import { type ComparisonSummary, useComparisonActions } from "./comparison";

export function ComparisonMenu(props: { comparison: ComparisonSummary; onDeleted?: () => void }) {
  const { comparison, onDeleted } = props;
  const { rename, remove } = useComparisonActions(comparison.id);
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = () => setDialog(undefined);
  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${comparison.name}`}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setDialog("rename")}>Rename</Menu.Item>
          <Menu.Item onClick={() => setDialog("delete")}>Delete</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === "rename" && (
        <RenameDialog
          title="Rename comparison"
          name={comparison.name}
          onRename={rename}
          onClose={close}
        />
      )}
      {dialog === "delete" && (
        <DeleteDialog
          title="Delete comparison"
          onDelete={() => remove().then(onDeleted)}
          onClose={close}
        >
          The ranking “{comparison.name}” will be deleted. Its analyses stay, and any that are still
          running stop.
        </DeleteDialog>
      )}
    </>
  );
}
