import { useState } from "react";
import { useSearchParams } from "react-router";

import { DropZone } from "@/components/DropZone";
import { ImportEditor } from "@/components/importer/ImportEditor";
import { UploadProgress } from "@/components/importer/UploadProgress";
import { useUpload } from "@/components/importer/useUpload";
import { PlainButton } from "@/components/kit";
import { useResult } from "@/components/result/context";
import { api, useRefresh } from "@/lib/client";
import type { ImportOptions } from "@/lib/roles";
import { useAction } from "@/lib/useAction";

import { PredictionList } from "./PredictionList";
import { PredictionView } from "./PredictionView";

const ADDRESS = "/api/analyses/{analysis_id}/predictions";

export function PredictTab() {
  const { experiment, result } = useResult();
  const [search, setSearch] = useSearchParams();
  const [files, setFiles] = useState<File[]>();
  const id = search.get("prediction");
  if (id) return <PredictionView key={id} id={id} />;

  const open = (prediction: string) => {
    setFiles(undefined);
    setSearch({ prediction });
  };
  if (files)
    return <Reading files={files} onCancel={() => setFiles(undefined)} onSubmitted={open} />;
  const label = result.task === "exploration" ? null : result.request.label_column;
  return (
    <>
      {experiment.can_edit && (
        <DropZone
          title="Drop files, a folder or a zip of new samples here"
          hint={`Each needs the features that the model uses, by the same names and in any order.${label ? ` Rows with a value in the column “${label}” are scored as an external test.` : ""}`}
          onFiles={setFiles}
        />
      )}
      <PredictionList />
    </>
  );
}

function Reading(props: {
  files: File[];
  onCancel: () => void;
  onSubmitted: (id: string) => void;
}) {
  const { files, onCancel, onSubmitted } = props;
  const analysis_id = useResult().analysis.id;
  const refresh = useRefresh(["predictions", analysis_id]);
  const upload = useUpload(files);
  const params = { path: { analysis_id } };
  const submit = useAction({
    mutationFn: (options: ImportOptions) =>
      upload.send({ options }, (form) => api.POST(ADDRESS, { params, ...form })),
    onSuccess({ id }) {
      onSubmitted(id);
      void refresh();
    },
  });
  return (
    <ImportEditor
      forModel
      initial={{}}
      read={(options, signal) =>
        upload.send({ options }, (form) =>
          api.POST(`${ADDRESS}/preview`, { params, signal, ...form }),
        )
      }
      waiting={<UploadProgress upload={upload} onCancel={onCancel} />}
      action="Predict"
      submit={submit}
      beside={
        <PlainButton onClick={onCancel}>
          {files.length > 1 ? "Choose other files" : "Choose another file"}
        </PlainButton>
      }
    />
  );
}
