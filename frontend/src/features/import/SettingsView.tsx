import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { ImportEditor } from "@/components/importer/ImportEditor";
import { Empty } from "@/components/States";
import { api, unwrap } from "@/lib/client";
import { useChangeExperiment, useExperimentContext } from "@/lib/experiment";
import type { ImportOptions } from "@/lib/roles";

/** Reads a stored experiment's files again under other options. */
export function SettingsView() {
  const { experiment } = useExperimentContext();
  const navigate = useNavigate();
  const change = useChangeExperiment(experiment.id);
  const save = useMutation({
    mutationFn: (options: ImportOptions) => change({ options }),
    onSuccess: ({ id }) => navigate(`/experiments/${id}`),
  });
  if (!experiment.can_edit) return <Empty title="Only its owner can change this experiment" />;
  const params = { path: { experiment_id: experiment.id } };
  return (
    <ImportEditor
      key={experiment.revision_id}
      initial={experiment.options}
      read={(body, signal) =>
        unwrap(api.POST("/api/experiments/{experiment_id}/preview", { params, body, signal }))
      }
      actions={({ options, acceptable, edited }) => (
        <Button
          title="Finished analyses keep the table that they were made from"
          disabled={!acceptable || !edited}
          loading={save.isPending}
          onClick={() => save.mutate(options)}
        >
          Save changes
        </Button>
      )}
    />
  );
}
