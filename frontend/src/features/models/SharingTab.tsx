import { Button, Checkbox, Group, Stack, TagsInput, Text } from "@mantine/core";
import { useState } from "react";

import { Section } from "@/components/Page";
import { ErrorMessage } from "@/components/States";
import { api } from "@/lib/client";
import { useModel, useRefreshModels } from "@/lib/models";
import { useShownAction } from "@/lib/useAction";

export function SharingTab() {
  const model = useModel();
  const refresh = useRefreshModels();
  const [shared, setShared] = useState(model.shared);
  const [names, setNames] = useState(model.shared_with);
  const save = useShownAction({
    mutationFn: () =>
      api.PATCH("/api/models/{model_id}", {
        params: { path: { model_id: model.id } },
        body: { shared, shared_with: names },
      }),
    onSuccess: refresh,
  });
  const isSaved =
    shared === model.shared &&
    names.length === model.shared_with.length &&
    names.every((name) => model.shared_with.includes(name));
  return (
    <Section
      title="Who may predict"
      description="They see the card and their own predictions, for every version under this name. They get neither the file nor the training samples."
    >
      <Stack maw={520}>
        <TagsInput
          label="Accounts"
          description="Type a name and press Enter."
          value={names}
          onChange={setNames}
        />
        <Checkbox
          label="Everyone who is signed in"
          checked={shared}
          onChange={(event) => setShared(event.target.checked)}
        />
        {save.error && <ErrorMessage error={save.error} />}
        <Group>
          <Button loading={save.isPending} onClick={() => save.mutate()}>
            Save
          </Button>
          <Text role="status" c="dimmed">
            {isSaved ? save.isSuccess && "Saved." : "Not saved yet."}
          </Text>
        </Group>
      </Stack>
    </Section>
  );
}
