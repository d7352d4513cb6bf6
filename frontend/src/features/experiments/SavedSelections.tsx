import { Button, Group, Menu, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Bookmark } from "lucide-react";
import { useState } from "react";

import { FormDialog } from "@/components/Dialogs";
import { ItemMenu } from "@/components/ItemMenu";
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
  const [name, setName] = useState<string>();
  const [managing, setManaging] = useState(false);
  const pick = useMutation({
    mutationFn: (id: string) => client.fetchQuery({ ...selectionQuery(table, id), staleTime: 0 }),
    onSuccess: ({ rows }) => rows.length > 0 && selectRows(rows),
  });
  if (saved.length === 0 && !experiment.can_edit) return null;
  const isTaken = saved.some((each) => each.name === name?.trim());
  return (
    <>
      <Menu position="bottom-start" shadow="md">
        <Menu.Target>
          <Button size="xs" variant="default" leftSection={<Bookmark size={14} />}>
            Selections
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah={400} maw={420} style={{ overflow: "auto", overflowWrap: "anywhere" }}>
          {saved.map(({ id, name, n_rows }) => (
            <Menu.Item key={id} onClick={() => pick.mutate(id)}>
              {name} ({count(n_rows, "row")})
            </Menu.Item>
          ))}
          {experiment.can_edit && (
            <>
              {saved.length > 0 && <Menu.Divider />}
              <Menu.Item disabled={selectedRows.length === 0} onClick={() => setName("")}>
                Save the ticked rows…
              </Menu.Item>
              {saved.length > 0 && (
                <Menu.Item onClick={() => setManaging(true)}>Rename or delete…</Menu.Item>
              )}
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {pick.data && pick.data.n_gone > 0 && (
        <Modal opened title={<b>{pick.data.name}</b>} onClose={pick.reset} closeButtonProps={CLOSE}>
          {describeLoss(pick.data)} {pick.data.rows.length > 0 && "The others are ticked."}
        </Modal>
      )}
      {name !== undefined && (
        <FormDialog
          title={`Save ${count(selectedRows.length, "row")} as a selection`}
          action={isTaken ? "Replace" : "Save"}
          disabled={!name.trim()}
          onSubmit={() => save(name.trim(), selectedRows)}
          onClose={() => setName(undefined)}
        >
          <TextInput
            label="Name"
            description={
              isTaken ? "There is one of this name already." : "An analysis can pick it by this."
            }
            data-autofocus
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </FormDialog>
      )}
      {managing && (
        <Modal
          opened
          title={<b>Saved selections</b>}
          onClose={() => setManaging(false)}
          closeButtonProps={CLOSE}
        >
          <Stack gap="xs">
            {saved.length === 0 && <Text c="dimmed">None is left.</Text>}
            {saved.map(({ id, name, n_rows }) => (
              <Group key={id} justify="space-between" wrap="nowrap">
                <Text style={{ overflowWrap: "anywhere" }}>
                  {name} ({count(n_rows, "row")})
                </Text>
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

const CLOSE = { "aria-label": "Close" };
