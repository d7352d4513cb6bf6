import { Checkbox, Stack } from "@mantine/core";

import type { Schemas } from "@/lib/client";
import type { ImportOptions } from "@/lib/roles";

export type PhotoOptions = NonNullable<ImportOptions["photo"]>;
type Colour = NonNullable<PhotoOptions["colour"]>[number];

const COLOURS: Record<Colour, string> = {
  rgb: "Red, green and blue",
  lab: "CIELAB (L*, a*, b*)",
  hsv: "Hue, saturation and value",
  absorbance: "Absorbance of each channel",
  delta_e: "Colour difference ΔE",
};

/** Only whether to offer the features. The server decides which columns are colours. */
export function holdsColours(preview: Schemas["ImportPreview"], options: ImportOptions): boolean {
  if (preview.plates) return preview.plates.photo_options !== null;
  const named = (channel: string) =>
    preview.columns.some(({ name }) => name.toLowerCase().split(/\P{L}/u).includes(channel));
  return (
    Boolean(options.photo) || ["r", "g", "b"].every(named) || ["red", "green", "blue"].every(named)
  );
}

export function ColourFields(props: {
  options: ImportOptions;
  onChange: (changes: ImportOptions) => void;
}) {
  const { photo, plate } = props.options;
  const chosen = photo?.colour ?? ["rgb"];
  // Reads are chosen by their position, which changes with the features.
  const choose = (colour: Colour[]) =>
    props.onChange({ photo: { ...photo, colour }, plate: plate && { ...plate, reads: null } });
  return (
    <Checkbox.Group size="xs" label="Features of each colour" value={chosen} onChange={choose}>
      <Stack gap={6} mt={6}>
        {Object.entries(COLOURS).map(([value, label]) => (
          <Checkbox key={value} {...{ value, label }} disabled={chosen.join() === value} />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}
