import { Group, Menu, Modal, Stack, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Bookmark } from "lucide-react";
import { useState } from "react";

import { NameDialog } from "@/components/Dialogs";
import { ItemMenu } from "@/components/ItemMenu";
import { DropMenu, Prose, SmallButton } from "@/components/kit";
import { useExperimentContext } from "@/lib/experiment";
import { count } from "@/lib/format";
import { describeLoss, selectionQuery, useSelectionActions, useSelections } from "@/lib/selections";

/** Saves the ticked rows under a name, and ticks, renames or deletes those saved earlier. */
export function SavedSelections() {
  const { experiment, selectedRows, selectRows } = useExperimentContext();
  const client = useQueryClient();
  const table = { experiment_id: experiment.id, revision_id: experiment.revision_id };
  const saved = useSelections(experiment.id).data?.items ?? [];
  const { save, rename, remove } = useSelectionActions(table);
  const [saving, setSaving] = useState(false);
  const [managing, setManaging] = useState(false);
  const pick = useMutation({
    mutationFn: (id: string) => client.fetchQuery({ ...selectionQuery(table, id), staleTime: 0 }),
    onSuccess: ({ rows }) => rows.length > 0 && selectRows(rows),
  });
  if (saved.length === 0 && !experiment.can_edit) return null;

  return (
    <>
      <DropMenu position="bottom-start" mah={400} maw={420}>
        <SmallButton icon={Bookmark}>Selections</SmallButton>

        {saved.map(({ id, name, n_rows }) => (
          <Menu.Item key={id} onClick={() => pick.mutate(id)}>
            {name} ({count(n_rows, "row")})
          </Menu.Item>
        ))}
        {experiment.can_edit && (
          <>
            {saved.length > 0 && <Menu.Divider />}
            <Menu.Item disabled={selectedRows.length === 0} onClick={() => setSaving(true)}>
              Save the ticked rows…
            </Menu.Item>
            {saved.length > 0 && (
              <Menu.Item onClick={() => setManaging(true)}>Rename or delete…</Menu.Item>
            )}
          </>
        )}
      </DropMenu>
      {pick.data && pick.data.n_gone > 0 && (
        <Modal opened title={<b>{pick.data.name}</b>} onClose={pick.reset}>
          {describeLoss(pick.data)} {pick.data.rows.length > 0 && "The others are ticked."}
        </Modal>
      )}
      {saving && (
        <NameDialog
          title={`Save ${count(selectedRows.length, "row")} as a selection`}
          action="Save"
          description="An analysis can pick it by this."
          whenTaken="There is one of this name already."
          taken={saved.map(({ name }) => name)}
          onSubmit={(name) => save(name, selectedRows)}
          onClose={() => setSaving(false)}
        />
      )}
      {managing && (
        <Modal opened title={<b>Saved selections</b>} onClose={() => setManaging(false)}>
          <Stack gap="xs">
            {saved.length === 0 && <Text c="dimmed">None is left.</Text>}
            {saved.map(({ id, name, n_rows }) => (
              <Group key={id} justify="space-between" wrap="nowrap">
                <Prose>
                  {name} ({count(n_rows, "row")})
                </Prose>
                <ItemMenu
                  kind="selection"
                  name={name}
                  onRename={(name) => rename(id, name)}
                  onDelete={() => remove(id)}
                  warning={`“${name}” will be deleted. Its rows and finished analyses stay.`}
                />
              </Group>
            ))}
          </Stack>
        </Modal>
      )}
    </>
  );
}
