import { Text } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";

import { ItemMenu } from "@/components/ItemMenu";
import { Section } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { WorkList } from "@/components/WorkList";
import { api } from "@/lib/client";
import { useWorkList } from "@/lib/work";

export function PredictionList() {
  const { analysis, experiment } = useResult();
  const client = useQueryClient();
  const queryKey = ["predictions", analysis.id];
  const list = useWorkList(queryKey, (query) =>
    api.GET("/api/analyses/{analysis_id}/predictions", {
      params: { path: { analysis_id: analysis.id }, query },
    }),
  );

  async function remove(prediction_id: string) {
    await api.DELETE("/api/predictions/{prediction_id}", { params: { path: { prediction_id } } });
    client.removeQueries({ queryKey: ["prediction", prediction_id] });
    await client.invalidateQueries({ queryKey });
  }

  return (
    <Section title="Stored predictions">
      <WorkList
        label="Stored predictions"
        list={list}
        address={({ id }) => `?prediction=${id}`}
        outcome={({ summary, error }) => summary ?? error}
        actions={({ id, name }) =>
          experiment.can_edit && (
            <ItemMenu
              kind="predictions"
              name={name}
              onDelete={() => remove(id)}
              warning={`The new samples of “${name}” and their predictions will be deleted. The analysis stays.`}
            />
          )
        }
        empty={<Text c="dimmed">No new samples have been sent to this model yet.</Text>}
      />
    </Section>
  );
}
