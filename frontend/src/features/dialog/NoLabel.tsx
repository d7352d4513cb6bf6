import { Stack, Text } from "@mantine/core";

import { PageLink, PlainButton } from "@/components/kit";

import { useForm } from "./form";

/** The ways forward for someone who has chosen neither a label nor a method. */
export function NoLabel() {
  const { experiment, catalog, change } = useForm();
  const explorer = catalog.methods.find(({ task }) => task === "exploration");
  const link = (view: string, text: string) => (
    <PageLink to={`/experiments/${experiment.id}/${view}`} underline="always">
      {text}
    </PageLink>
  );
  return (
    <Stack gap="xs" align="start">
      <Text>Choose a label column: what the model should predict. The rest is filled in.</Text>
      {experiment.can_edit && (
        <Text c="dimmed">
          Is it not in the table? {link("files", "Join a file of labels")}, or{" "}
          {link("settings", "build one from the sample names")}.
        </Text>
      )}
      <PlainButton onClick={() => change({ method: explorer?.name })}>
        Look for structure without a label ({explorer?.label})
      </PlainButton>
    </Stack>
  );
}
