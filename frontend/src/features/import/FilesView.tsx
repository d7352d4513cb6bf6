import { Anchor, Button, FileButton, Group, SimpleGrid, Text } from "@mantine/core";
import { useRef, useState } from "react";
import { useLocation, useNavigate } from "react-router";

import { type Column, DataTable } from "@/components/DataTable";
import { DeleteDialog } from "@/components/Dialogs";
import { FolderButton } from "@/components/FolderButton";
import { Notes } from "@/components/importer/Notes";
import { Section } from "@/components/Page";
import { api, type Schemas, unwrap } from "@/lib/client";
import { useExperimentContext, useStoreExperiment } from "@/lib/experiment";

import { AddFiles, type Addition } from "./AddFiles";

type FileRecord = Schemas["FileRecord"];

const USES = { table: "Rows", append: "Rows", join: "Joined columns" };
const kilobytes = new Intl.NumberFormat("en-US", { style: "unit", unit: "kilobyte" });

export function FilesView() {
  const { experiment } = useExperimentContext();
  const store = useStoreExperiment();
  const navigate = useNavigate();
  // In the history entry, where the import page also leaves files that were opened together.
  const addition: Addition | null = useLocation().state;
  const setAddition = (state?: Addition) => void navigate(".", { state, replace: true });
  const [removing, setRemoving] = useState<FileRecord>();

  const columns: Column<FileRecord>[] = [
    {
      header: "File",
      value: (file) => file.filename,
      render: (file) => (
        <Anchor href={`/api/experiments/${experiment.id}/files/${file.id}`} download>
          {file.filename}
        </Anchor>
      ),
    },
    { header: "Gives", value: (file) => USES[file.use] },
    {
      header: "Size",
      value: (file) => file.size,
      format: (bytes) => kilobytes.format(Math.ceil(bytes / 1000)),
    },
  ];
  // A file that came with the first can take its place.
  const hasFellow = experiment.files[1]?.options === null;
  const removal: Column<FileRecord> = {
    header: "Actions",
    render: (file) =>
      (file.use !== "table" || hasFellow) && (
        <Button
          size="compact-xs"
          variant="default"
          aria-label={`Remove ${file.filename}`}
          onClick={() => setRemoving(file)}
        >
          Remove
        </Button>
      ),
  };
  const removable = experiment.can_edit && experiment.files.length > 1;
  const notes = experiment.notes.filter((note) => note.last_file || note.file);

  function remove(file: FileRecord) {
    const params = { path: { experiment_id: experiment.id, file_id: file.id } };
    const call = api.DELETE("/api/experiments/{experiment_id}/files/{file_id}", { params });
    return unwrap(call).then(store);
  }

  return (
    <>
      <Section title="Original files" description="Each downloads exactly as it was uploaded.">
        <DataTable
          label="Files"
          columns={removable ? [...columns, removal] : columns}
          rows={experiment.files}
          downloadable={false}
        />
        {notes.length > 0 && <Notes notes={notes} />}
      </Section>
      {experiment.can_edit && (
        <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="sm">
          <Section title="Join labels or reference values">
            <Text c="dimmed">
              Adds the columns of a second file, matched by sample name. You see which samples found
              no match before anything changes. A file that lists the features instead gives them
              their names.
            </Text>
            <Choose use="join" label="Choose a file to join" onChoose={setAddition} />
          </Section>
          <Section title="Append more measurements">
            <Text c="dimmed">
              Adds the rows of further files, a folder or a zip with the same features. Finished
              analyses are not changed.
            </Text>
            <Choose use="append" label="Choose files to append" onChoose={setAddition} />
          </Section>
        </SimpleGrid>
      )}
      {addition && (
        <AddFiles
          key={addition.use}
          {...addition}
          onUse={(use) => setAddition({ ...addition, use })}
          onClose={() => setAddition()}
        />
      )}
      {removing && (
        <DeleteDialog
          title="Remove the file"
          action="Remove"
          onDelete={() => remove(removing)}
          onClose={() => setRemoving(undefined)}
        >
          The table loses what came from <b>{removing.filename}</b>. Finished analyses keep it.
        </DeleteDialog>
      )}
    </>
  );
}

function Choose(props: { use: Addition["use"]; label: string; onChoose: (a: Addition) => void }) {
  const { use, label, onChoose } = props;
  const resetInput = useRef<() => void>(null);
  return (
    <Group>
      <FileButton
        multiple={use === "append"}
        resetRef={resetInput}
        inputProps={{ "aria-label": `Files to ${use}` }}
        onChange={(chosen) => {
          const files = [chosen ?? []].flat();
          if (files.length > 0) onChoose({ use, files });
          resetInput.current?.();
        }}
      >
        {(button) => (
          <Button variant="default" {...button}>
            {label}
          </Button>
        )}
      </FileButton>
      {use === "append" && (
        <FolderButton inputLabel="Folder to append" onFiles={(files) => onChoose({ use, files })} />
      )}
    </Group>
  );
}
