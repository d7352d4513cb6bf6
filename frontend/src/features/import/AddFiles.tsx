import { Select, SimpleGrid, Stack, Text } from "@mantine/core";
import { Undo2 } from "lucide-react";

import { FormDialog } from "@/components/Dialogs";
import { LayoutFields, ValueFields } from "@/components/importer/FileFields";
import { HeadGrid } from "@/components/importer/HeadGrid";
import classes from "@/components/importer/ImportEditor.module.css";
import { Notes } from "@/components/importer/Notes";
import { namingColumns } from "@/components/importer/options";
import { UploadProgress } from "@/components/importer/UploadProgress";
import { useOptions, usePreview } from "@/components/importer/usePreview";
import { useUpload } from "@/components/importer/useUpload";
import { Segments, TextField, Tick } from "@/components/inputs";
import { SmallButton } from "@/components/kit";
import { useUnsaved } from "@/components/LeaveGuard";
import { ErrorMessage } from "@/components/States";
import { api, type Schemas } from "@/lib/client";
import { useExperimentContext, useStoreExperiment } from "@/lib/experiment";
import { describeTable, listing } from "@/lib/format";

type JoinOptions = Partial<Schemas["JoinOptions-Input"]>;

export interface Addition {
  use: "join" | "append";
  files: File[];
}

interface Props extends Addition {
  onUse: (use: Addition["use"]) => void;
  onClose: () => void;
}

const USES = { append: "Append its rows", join: "Join its columns" };

/** Shows what joining or appending files would do to the table, and then does it. */
export function AddFiles({ use, files, onUse, onClose }: Props) {
  const { experiment } = useExperimentContext();
  const store = useStoreExperiment();
  const { options, setOptions, undo } = useOptions<JoinOptions>({});
  useUnsaved(undo !== undefined && `your settings for the files to ${use}`);
  const change = (changes: object) => setOptions({ ...options, ...changes });
  const address = `/api/experiments/{experiment_id}/${use}` as const;
  const upload = useUpload(files, use === "append");
  const params = { path: { experiment_id: experiment.id } };
  const { preview, error, busy, acceptable } = usePreview(
    (options, signal) =>
      upload.send({ options }, (form) =>
        api.POST(`${address}/preview`, { params, signal, ...form }),
      ),
    options,
  );

  const action = use === "join" ? "Join" : "Append";
  const known = new Set(experiment.notes.map((note) => note.message));
  const notes = (preview?.notes ?? []).filter((note) => !known.has(note.message));

  return (
    <FormDialog
      title={`${action} ${listing(
        files.map((file) => file.name),
        files.length > 3 ? 1 : 3,
      )}`}
      action={action}
      size="1150px"
      disabled={!acceptable}
      onSubmit={() =>
        upload.send({ options }, (form) => api.POST(address, { params, ...form })).then(store)
      }
      onClose={onClose}
    >
      <div className={classes.editor}>
        <Stack gap="sm" aria-busy={busy}>
          {error ? (
            <ErrorMessage error={error} />
          ) : preview ? (
            <>
              <Text fw={600} role="status">
                Afterwards: {describeTable(preview)}
              </Text>
              <Notes notes={notes} onFix={change} isStale={busy} />
              <HeadGrid preview={preview} height={420} />
            </>
          ) : (
            <UploadProgress upload={upload} />
          )}
        </Stack>
        <Stack gap="xs">
          {files.length === 1 && (
            <Segments label="Use of the file" data={USES} value={use} onChange={onUse} />
          )}
          {use === "join" && (
            <SimpleGrid cols={2} spacing="xs">
              <TextField
                size="xs"
                label="Match this file's column"
                placeholder="The best match"
                value={options.key ?? ""}
                onChange={(text) => change({ key: text || null })}
              />
              <Select
                size="xs"
                label="With the table's column"
                placeholder="Sample names"
                data={namingColumns(experiment).map(({ name }) => name)}
                value={options.on ?? null}
                onChange={(on) => change({ on })}
              />
            </SimpleGrid>
          )}
          {use === "join" && (
            <Tick
              label="Match by row order, not by name"
              checked={options.by_row_order ?? false}
              onChange={(by_row_order) => change({ by_row_order })}
            />
          )}
          <LayoutFields options={options} layout={preview?.layout} onChange={change} />
          <ValueFields options={options} onChange={change} />
          <SmallButton icon={Undo2} disabled={!undo} onClick={undo}>
            Undo
          </SmallButton>
        </Stack>
      </div>
    </FormDialog>
  );
}
