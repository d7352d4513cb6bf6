import { Alert, FileInput, Radio, Stack, Text } from "@mantine/core";
import { useState } from "react";

import { FormDialog } from "@/components/Dialogs";
import { TextField } from "@/components/inputs";
import { api, multipart, type Schemas, unwrap } from "@/lib/client";
import { count, listing } from "@/lib/format";
import { useModel } from "@/lib/models";

import { useRefreshLog } from "./ReferenceInput";

type Said = Schemas["MatchedReferences"];

export function ReferenceDialog(props: { onDone: (said: Said) => void; onClose: () => void }) {
  const model = useModel();
  const [file, setFile] = useState<File | null>(null);
  const [column, setColumn] = useState("");
  const [repeated, setRepeated] = useState("skip");
  const refresh = useRefreshLog();
  async function send() {
    const form = multipart({ file: file ?? [], column: column.trim(), repeated });
    const params = { path: { model_id: model.id } };
    props.onDone(await unwrap(api.POST("/api/models/{model_id}/references", { params, ...form })));
    await refresh();
  }
  return (
    <FormDialog
      title="Add references from a file"
      action="Add"
      disabled={!file}
      onSubmit={send}
      onClose={props.onClose}
    >
      <FileInput
        label="Table"
        description="With a column of the samples' names, as the log has them."
        placeholder="CSV or Excel"
        value={file}
        onChange={setFile}
      />
      <TextField
        label="Column of reference values"
        placeholder={model.card.label_column ?? ""}
        value={column}
        onChange={setColumn}
      />
      <Radio.Group
        label="If a name was measured more than once"
        value={repeated}
        onChange={setRepeated}
      >
        <Stack gap={6} mt={6}>
          <Radio value="skip" label="Skip it, and tell me" />
          <Radio value="latest" label="The value is for the latest measurement" />
          <Radio value="all" label="It is one sample: the value is for them all" />
        </Stack>
      </Radio.Group>
    </FormDialog>
  );
}

export function Matched({ said }: { said: Said }) {
  const doubts = Object.entries({
    "Skipped, as measured more than once": said.repeated,
    "Skipped, as the file has several values for them": said.conflicting,
    "Skipped, as the value is no number": said.unreadable,
    "Not in the log": said.unmatched,
    "Classes that the model does not know, which count as wrong": said.new_classes,
  }).filter(([, names]) => names.length > 0);
  return (
    <Alert color={doubts.length > 0 ? "yellow" : undefined} p="sm">
      <Text>
        From “{said.column}”: {count(said.n_added, "reference")} added, {said.n_corrected}{" "}
        corrected, {said.n_unchanged} unchanged.
      </Text>
      {doubts.map(([lead, names]) => (
        <Text key={lead}>
          {lead}: {listing(names, 20)}.
        </Text>
      ))}
    </Alert>
  );
}
