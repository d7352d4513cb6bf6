import { Anchor, Group, SimpleGrid, Text } from "@mantine/core";
import { useLocation, useNavigate } from "react-router";

import { type Column, DataTable, field } from "@/components/DataTable";
import { DeleteButton } from "@/components/Dialogs";
import { FilesButton, type Takes } from "@/components/FilesButton";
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
    { ...field("Size", "size"), format: (bytes) => kilobytes.format(Math.ceil(bytes / 1000)) },
  ];
  // A file that came with the first can take its place.
  const hasFellow = experiment.files[1]?.options === null;
  const removal: Column<FileRecord> = {
    header: "Actions",
    render: (file) =>
      (file.use !== "table" || hasFellow) && (
        <DeleteButton
          key={file.id}
          action="Remove"
          kind="file"
          name={file.filename}
          onDelete={() => remove(file)}
        >
          The table loses what came from <b>{file.filename}</b>. Finished analyses keep it.
        </DeleteButton>
      ),
  };
  const removable = experiment.can_edit && experiment.files.length > 1;
  const notes = experiment.notes.filter((note) => note.last_file || note.file);

  const choose = (use: Addition["use"], takes: Takes, inputLabel: string, label: string) => (
    <FilesButton {...{ takes, inputLabel }} onFiles={(files) => setAddition({ use, files })}>
      {label}
    </FilesButton>
  );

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
            <Group>{choose("join", "file", "Files to join", "Choose a file to join")}</Group>
          </Section>
          <Section title="Append more measurements">
            <Text c="dimmed">
              Adds the rows of further files, a folder or a zip with the same features. Finished
              analyses are not changed.
            </Text>
            <Group>
              {choose("append", "files", "Files to append", "Choose files to append")}
              {choose("append", "folder", "Folder to append", "Choose a folder")}
            </Group>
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
    </>
  );
}
