import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import { useState } from "react";

import { FormDialog } from "@/components/Dialogs";
import { useAction } from "@/lib/useAction";

import { paintedVariables, type PlateMap } from "../maps";
import { useSavedMaps } from "./savedMaps";

/** Saves a map, and deletes saved ones. */
export function SavedMapsDialog({ map, onClose }: { map: PlateMap; onClose: () => void }) {
  const { saved, save, remove } = useSavedMaps();
  const [typed, setTyped] = useState("");
  const [doomed, setDoomed] = useState<string>();
  const deletion = useAction({ mutationFn: remove });
  const name = typed.trim();
  const replaces = saved.some((each) => each.name === name);
  return (
    <FormDialog
      title="Save the map to use again"
      action={replaces ? "Replace" : "Save"}
      disabled={!name || paintedVariables(map).length === 0}
      onSubmit={() => save(name, map)}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="You will find it under Load, in any experiment or prediction."
        data-autofocus
        maxLength={200}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      {saved.length > 0 && (
        <Stack component="ul" aria-label="Saved maps" gap={2} p={0} m={0}>
          {saved.map(({ id, name }) => (
            <Group component="li" key={id} justify="space-between" wrap="nowrap">
              <Text truncate>{name}</Text>
              <Button
                size="compact-xs"
                flex="none"
                variant={doomed === id ? "filled" : "default"}
                color="red"
                onClick={() => (doomed === id ? deletion.mutate(id) : setDoomed(id))}
              >
                {doomed === id ? "Delete for good" : "Delete"}
              </Button>
            </Group>
          ))}
        </Stack>
      )}
    </FormDialog>
  );
}
