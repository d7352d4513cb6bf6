import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { ImportEditor } from "@/components/importer/ImportEditor";
import { Empty } from "@/components/States";
import { api, unwrap } from "@/lib/client";
import { useChangeExperiment, useExperimentContext } from "@/lib/experiment";
import type { ImportOptions } from "@/lib/roles";

/** Reads a stored experiment's files again under other options. */
export function SettingsView() {
  // The edits are changes to the revision that they began with, whatever happens in another tab.
  const [experiment] = useState(useExperimentContext().experiment);
  const revision_id = experiment.revision_id;
  const navigate = useNavigate();
  const change = useChangeExperiment(experiment.id);
  const save = useMutation({
    mutationFn: (options: ImportOptions) => change({ options, based_on: revision_id }),
    onSuccess: ({ id }) => navigate(`/experiments/${id}`),
  });
  if (!experiment.can_edit) return <Empty title="Only its owner can change this experiment" />;
  const params = { path: { experiment_id: experiment.id }, query: { revision_id } };
  return (
    <ImportEditor
      initial={experiment.options}
      read={(body, signal) =>
        unwrap(api.POST("/api/experiments/{experiment_id}/preview", { params, body, signal }))
      }
      isStored
      action="Save changes"
      submit={save}
    />
  );
}
