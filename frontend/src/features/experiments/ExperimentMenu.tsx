import { Badge, Menu } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";

import { ItemMenu } from "@/components/ItemMenu";
import { api, type Schemas } from "@/lib/client";
import { useChangeExperiment } from "@/lib/experiment";

interface Props {
  experiment: Schemas["ExperimentSummary"];
  onDeleted?: () => unknown;
}

export function ExperimentMenu({ experiment, onDeleted }: Props) {
  const { id, name, shared, owner, can_edit } = experiment;
  const client = useQueryClient();
  const change = useChangeExperiment(id);
  const share = useMutation({ mutationFn: () => change({ shared: !shared }) });

  async function remove() {
    const params = { path: { experiment_id: id } };
    await api.DELETE("/api/experiments/{experiment_id}", { params });
    await client.invalidateQueries({ queryKey: ["experiments"], refetchType: "all" });
    await onDeleted?.();
    client.removeQueries({ queryKey: ["experiment", id] });
  }

  return (
    <ItemMenu
      kind="experiment"
      name={name}
      onRename={can_edit ? (name) => change({ name }) : undefined}
      onDelete={can_edit ? remove : undefined}
      warning={`“${name}” will be deleted for good, with its files, analyses and predictions.`}
    >
      <Menu.Item component="a" href={`/api/experiments/${id}/table.csv`} download>
        Download the table as CSV
      </Menu.Item>
      {can_edit && owner !== null && (
        <Menu.Item onClick={() => share.mutate()}>
          {shared ? "Make private" : "Share with the lab, read-only"}
        </Menu.Item>
      )}
    </ItemMenu>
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
