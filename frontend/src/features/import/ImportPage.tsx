import { Button } from "@mantine/core";
import { useState } from "react";
import { useLocation, useNavigate } from "react-router";

import { DropZone } from "@/components/DropZone";
import { ImportEditor } from "@/components/importer/ImportEditor";
import { UploadProgress } from "@/components/importer/UploadProgress";
import { useUpload } from "@/components/importer/useUpload";
import { TextField } from "@/components/inputs";
import { useUnsaved } from "@/components/LeaveGuard";
import { Page } from "@/components/Page";
import { api } from "@/lib/client";
import { useStoreExperiment } from "@/lib/experiment";
import { formatInteger } from "@/lib/format";
import type { ImportOptions } from "@/lib/roles";
import { useAction } from "@/lib/useAction";

const PARENTS = [{ label: "Experiments", to: "/" }];

/** The files travel in the history entry, so they survive a reload and the Back button. */
export function ImportPage() {
  const { state, key } = useLocation();
  const navigate = useNavigate();
  const files: File[] = state?.files ?? [];
  if (files.length > 0) return <Importing key={key} files={files} />;
  return (
    <Page title="Import a table" parents={PARENTS}>
      <DropZone onFiles={(files) => void navigate(".", { state: { files } })} />
    </Page>
  );
}

function Importing({ files }: { files: File[] }) {
  const navigate = useNavigate();
  const store = useStoreExperiment();
  const upload = useUpload(files);
  const first = files[0]?.name.split("/")[0] ?? "";
  const [typed, setName] = useState<string>();
  const name = typed ?? upload.staged?.name ?? first.replace(/(?<=.)\.\w+$/, "");
  useUnsaved(typed !== undefined && "the name that you typed");
  const nFiles = upload.staged?.n_files ?? files.length;
  const create = useAction({
    mutationFn: (options: ImportOptions) =>
      upload
        .send({ options, name: name.trim() || undefined }, (form) =>
          api.POST("/api/experiments", form),
        )
        .then(store),
    onSuccess: ({ id }) => navigate(`/experiments/${id}`, { replace: true }),
  });
  return (
    <Page
      title={`Import ${nFiles > 1 ? `${formatInteger(nFiles)} files` : first}`}
      description="Nothing is stored until you import. All of this can be changed later."
      parents={PARENTS}
      actions={
        <>
          <Button variant="subtle" mt={20} onClick={() => void navigate(".")}>
            {nFiles > 1 ? "Choose other files" : "Choose another file"}
          </Button>
          <TextField
            size="xs"
            w={330}
            maw="100%"
            label="Experiment name"
            value={name}
            onChange={setName}
          />
        </>
      }
    >
      <ImportEditor
        initial={{}}
        read={(options, signal) =>
          upload.send({ options }, (form) =>
            api.POST("/api/experiments/preview", { ...form, signal }),
          )
        }
        waiting={<UploadProgress upload={upload} onCancel={() => void navigate(".")} />}
        action="Import"
        submit={create}
      />
    </Page>
  );
}
