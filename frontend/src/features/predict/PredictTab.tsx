import { Button, Group } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useSearchParams } from "react-router";

import { DropZone } from "@/components/DropZone";
import { ImportEditor } from "@/components/importer/ImportEditor";
import { useResult } from "@/components/result/context";
import { api, multipart, unwrap } from "@/lib/client";
import { count } from "@/lib/format";
import type { ImportOptions } from "@/lib/roles";
import { useAction } from "@/lib/useAction";

import { PredictionList } from "./PredictionList";
import { PredictionView } from "./PredictionView";

export function PredictTab() {
  const { experiment, result } = useResult();
  const [search, setSearch] = useSearchParams();
  const [file, setFile] = useState<File>();
  const id = search.get("prediction");
  if (id) return <PredictionView key={id} id={id} />;

  const open = (prediction: string) => {
    setFile(undefined);
    setSearch({ prediction });
  };
  if (file) return <Reading file={file} onCancel={() => setFile(undefined)} onSubmitted={open} />;
  const label = result.task === "exploration" ? null : result.request.label_column;
  return (
    <>
      {experiment.can_edit && (
        <DropZone
          title="Drop a table of new samples here"
          hint={`It needs the ${count(result.request.features?.length ?? experiment.n_features, "feature")} of the analysed table, by the same names and in any order.${label ? ` If it also has the column “${label}”, it is scored as an external test.` : ""}`}
          onFiles={([chosen]) => setFile(chosen)}
        />
      )}
      <PredictionList />
    </>
  );
}

function Reading(props: { file: File; onCancel: () => void; onSubmitted: (id: string) => void }) {
  const { file, onCancel, onSubmitted } = props;
  const analysis_id = useResult().analysis.id;
  const client = useQueryClient();
  const request = (options: ImportOptions) => ({
    params: { path: { analysis_id } },
    ...multipart({ file, options }),
  });
  const submit = useAction({
    mutationFn: (options: ImportOptions) =>
      unwrap(api.POST("/api/analyses/{analysis_id}/predictions", request(options))),
    onSuccess({ id }) {
      onSubmitted(id);
      void client.invalidateQueries({ queryKey: ["predictions", analysis_id] });
    },
  });
  return (
    <ImportEditor
      initial={{}}
      read={(options, signal) =>
        unwrap(
          api.POST("/api/analyses/{analysis_id}/predictions/preview", {
            ...request(options),
            signal,
          }),
        )
      }
      actions={({ options, acceptable }) => (
        <Group gap="xs" wrap="nowrap">
          <Button variant="default" onClick={onCancel}>
            Choose another file
          </Button>
          <Button
            disabled={!acceptable}
            loading={submit.isPending}
            onClick={() => submit.mutate(options)}
          >
            Predict
          </Button>
        </Group>
      )}
    />
  );
}
