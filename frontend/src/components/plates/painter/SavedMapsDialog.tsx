import { Button, Group, Stack, Text } from "@mantine/core";
import { useState } from "react";

import { NameDialog } from "@/components/Dialogs";
import { useAction } from "@/lib/useAction";

import { paintedVariables, type PlateMap } from "../maps";
import { useSavedMaps } from "./savedMaps";

/** Saves a map, and deletes saved ones. */
export function SavedMapsDialog({ map, onClose }: { map: PlateMap; onClose: () => void }) {
  const { saved, save, remove } = useSavedMaps();

  const [doomed, setDoomed] = useState<string>();
  const deletion = useAction({ mutationFn: remove });

  return (
    <NameDialog
      title="Save the map to use again"
      action="Save"
      description="You will find it under Load, in any experiment or prediction."
      maxLength={200}
      taken={saved.map(({ name }) => name)}
      disabled={paintedVariables(map).length === 0}
      onSubmit={(name) => save(name, map)}
      onClose={onClose}
    >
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
    </NameDialog>
  );
}
