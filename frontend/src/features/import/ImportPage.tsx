import { Button, TextInput } from "@mantine/core";
import { useState } from "react";
import { useLocation, useNavigate } from "react-router";

import { DropZone } from "@/components/DropZone";
import { ImportEditor } from "@/components/importer/ImportEditor";
import { Page } from "@/components/Page";
import { api, multipart, unwrap } from "@/lib/client";
import { useStoreExperiment } from "@/lib/experiment";
import { listing } from "@/lib/format";
import type { ImportOptions } from "@/lib/roles";
import { useAction } from "@/lib/useAction";

const PARENTS = [{ label: "Experiments", to: "/" }];

/** The files travel in the history entry, so they survive a reload and the Back button. */
export function ImportPage() {
  const { state, key } = useLocation();
  const navigate = useNavigate();
  const [file, ...others]: File[] = state?.files ?? [];
  if (file) return <Importing key={key} file={file} others={others} />;
  return (
    <Page title="Import a table" parents={PARENTS}>
      <DropZone onFiles={(files) => void navigate(".", { state: { files } })} />
    </Page>
  );
}

function Importing({ file, others }: { file: File; others: File[] }) {
  const navigate = useNavigate();
  const store = useStoreExperiment();
  const [name, setName] = useState(file.name.replace(/(?<=.)\.\w+$/, ""));
  const create = useAction({
    mutationFn: (options: ImportOptions) => {
      const form = multipart({ file, options, name: name.trim() || undefined });
      return unwrap(api.POST("/api/experiments", form)).then(store);
    },
    onSuccess: ({ id }) =>
      others.length > 0
        ? navigate(`/experiments/${id}/files`, {
            replace: true,
            state: { use: "append", files: others },
          })
        : navigate(`/experiments/${id}`, { replace: true }),
  });
  return (
    <Page
      title={`Import ${file.name}`}
      description={
        others.length > 0
          ? `Next you append or join ${listing(
              others.map(({ name }) => name),
              3,
            )}.`
          : "Nothing is stored until you import. All of this can be changed later."
      }
      parents={PARENTS}
      actions={
        <>
          <Button variant="subtle" mt={20} onClick={() => void navigate(".")}>
            Choose another file
          </Button>
          <TextInput
            size="xs"
            w={330}
            label="Experiment name"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </>
      }
    >
      <ImportEditor
        initial={{}}
        read={(options, signal) =>
          unwrap(api.POST("/api/experiments/preview", { ...multipart({ file, options }), signal }))
        }
        actions={({ options, acceptable }) => (
          <Button
            disabled={!acceptable}
            loading={create.isPending}
            onClick={() => create.mutate(options)}
          >
            Import
          </Button>
        )}
      />
    </Page>
  );
}
