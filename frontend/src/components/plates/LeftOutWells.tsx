import { Checkbox, Chip, CloseButton, Group, Stack } from "@mantine/core";
import { useState } from "react";

import { FormDialog } from "@/components/Dialogs";
import { TextField } from "@/components/inputs";
import { Prose } from "@/components/kit";
import { count, listing } from "@/lib/format";

import type { LeftOut } from "./colouring";
import type { Plate } from "./maps";
import { nameWells, wellName } from "./wells";

const REASONS = ["Bubble", "Pipetting error", "Precipitate", "Dust or scratch", "Edge effect"];

export function LeaveOutDialog(props: {
  plate: Plate;
  plates: Plate[];
  wells: number[];
  onLeaveOut: (wells: LeftOut[]) => void;
  onClose: () => void;
}) {
  const { plate, wells, onLeaveOut, onClose } = props;
  const [reason, setReason] = useState("");
  const [everywhere, setEverywhere] = useState(false);
  const alike = props.plates.filter(
    ({ rows, columns }) => rows === plate.rows && columns === plate.columns,
  );
  const entries = ({ name }: Plate) =>
    wells.map((well) => ({ plate: name, well: wellName(well, plate), reason: reason.trim() }));
  return (
    <FormDialog
      title={`Leave out ${nameWells(wells, plate)} of ${plate.name}`}
      action="Leave out"
      disabled={!reason.trim()}
      onSubmit={async () => onLeaveOut((everywhere ? alike : [plate]).flatMap(entries))}
      onClose={onClose}
    >
      <TextField
        label="Reason"
        description="The report gives it."
        data-autofocus
        maxLength={200}
        value={reason}
        onChange={setReason}
      />
      <Group gap={6}>
        {REASONS.map((each) => (
          <Chip key={each} size="xs" checked={reason === each} onChange={() => setReason(each)}>
            {each}
          </Chip>
        ))}
      </Group>
      {alike.length > 1 && (
        <Checkbox
          label={`On all ${count(alike.length, "plate")}`}
          checked={everywhere}
          onChange={({ target }) => setEverywhere(target.checked)}
        />
      )}
    </FormDialog>
  );
}

/** A line for each reason and set of wells, however many plates share them. */
export function LeftOutList(props: { wells: LeftOut[]; onTakeBack?: (wells: LeftOut[]) => void }) {
  const { wells, onTakeBack } = props;
  if (wells.length === 0) return null;
  const byPlate = Map.groupBy(wells, ({ plate, reason }) => JSON.stringify([plate, reason]));
  const lines = Map.groupBy(byPlate.values(), (group) =>
    JSON.stringify([group[0]?.reason, group.map(({ well }) => well)]),
  );
  return (
    <Stack component="ul" aria-label="Wells left out" gap={2} p={0} m={0}>
      {[...lines].map(([key, groups]) => {
        const entries = groups.flat();
        const names = (field: "well" | "plate") => [...new Set(entries.map((each) => each[field]))];
        const where = `${listing(names("well"))} of ${listing(names("plate"), 3)}`;
        return (
          <Group component="li" key={key} gap={4} wrap="nowrap">
            <Prose size="xs">
              Left out: <b>{where}</b> ({entries[0]?.reason || "no reason given"})
            </Prose>
            {onTakeBack && (
              <CloseButton
                size="sm"
                title="Take back in"
                aria-label={`Take ${where} back in`}
                onClick={() => onTakeBack(entries)}
              />
            )}
          </Group>
        );
      })}
    </Stack>
  );
}
