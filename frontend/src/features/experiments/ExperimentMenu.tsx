import { ActionIcon, Badge, Menu } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Download, Ellipsis, Lock, Pencil, Trash2, Users } from "lucide-react";
import { useState } from "react";

import { DeleteDialog, RenameDialog } from "@/components/Dialogs";
import { api, type Schemas } from "@/lib/client";
import { useChangeExperiment } from "@/lib/experiment";

interface Props {
  experiment: Schemas["ExperimentSummary"];
  onDeleted?: () => unknown;
}

export function ExperimentMenu({ experiment, onDeleted }: Props) {
  const { id, name, shared, owner } = experiment;
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const client = useQueryClient();
  const change = useChangeExperiment(id);
  const share = useMutation({ mutationFn: () => change({ shared: !shared }) });
  const close = () => setDialog(undefined);

  async function remove() {
    const params = { path: { experiment_id: id } };
    await api.DELETE("/api/experiments/{experiment_id}", { params });
    await client.invalidateQueries({ queryKey: ["experiments"], refetchType: "all" });
    await onDeleted?.();
    client.removeQueries({ queryKey: ["experiment", id] });
  }

  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${name}`}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item
            component="a"
            href={`/api/experiments/${id}/table.csv`}
            download
            leftSection={<Download size={14} />}
          >
            Download the table as CSV
          </Menu.Item>
          {experiment.can_edit && (
            <>
              <Menu.Item leftSection={<Pencil size={14} />} onClick={() => setDialog("rename")}>
                Rename
              </Menu.Item>
              {owner !== null && (
                <Menu.Item
                  leftSection={shared ? <Lock size={14} /> : <Users size={14} />}
                  onClick={() => share.mutate()}
                >
                  {shared ? "Make private" : "Share with the lab, read-only"}
                </Menu.Item>
              )}
              <Menu.Item
                c="var(--mantine-color-error)"
                leftSection={<Trash2 size={14} />}
                onClick={() => setDialog("delete")}
              >
                Delete
              </Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {dialog === "rename" && (
        <RenameDialog
          title="Rename the experiment"
          name={name}
          onRename={(name) => change({ name })}
          onClose={close}
        />
      )}
      {dialog === "delete" && (
        <DeleteDialog title="Delete the experiment" onDelete={remove} onClose={close}>
          This deletes <b>{name}</b> with its files, analyses and predictions. It cannot be undone.
        </DeleteDialog>
      )}
    </>
  );
}

export function SharingBadge({ experiment }: Props) {
  if (!experiment.shared) return null;
  return (
    <Badge color="gray">
      {experiment.can_edit ? "Shared with the lab" : `Shared by ${experiment.owner}, read-only`}
    </Badge>
  );
}
