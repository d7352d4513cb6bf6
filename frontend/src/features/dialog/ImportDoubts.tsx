import { Stack } from "@mantine/core";

import { Notes } from "@/components/importer/Notes";
import { PageLink } from "@/components/kit";

import { useForm } from "./form";

/** Questions that were passed over at import, such as which rows are replicates, bear on the folds. */
export function ImportDoubts() {
  const { id, notes, can_edit } = useForm().experiment;
  // The server asks about replicates afresh for the chosen label, as advice.
  const open = notes.filter(
    ({ level, code, fixes }) =>
      level === "warning" && fixes.length > 0 && code !== "replicates_possible",
  );
  if (open.length === 0) return null;
  return (
    <Stack gap={4} align="start">
      <Notes notes={open} />
      {can_edit && (
        <PageLink to={`/experiments/${id}/settings`} ml={26}>
          Settle this in the import settings
        </PageLink>
      )}
    </Stack>
  );
}
