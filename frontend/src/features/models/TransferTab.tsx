import { Button, Checkbox, Group, Select, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { type Column, DataTable, field } from "@/components/DataTable";
import { DropZone } from "@/components/DropZone";
import { Notes } from "@/components/importer/Notes";
import { NumberField, TextField, Tick } from "@/components/inputs";
import { DownloadButton, Lead } from "@/components/kit";
import { Notices } from "@/components/Notices";
import { Section } from "@/components/Page";
import { DescribedPlot } from "@/components/plot/DescribedPlot";
import { ErrorMessage, Loading } from "@/components/States";
import { api, multipart, type Schemas, unwrap, useLasting } from "@/lib/client";
import { listing } from "@/lib/format";
import { useModel, useRefreshModels } from "@/lib/models";
import { useAction } from "@/lib/useAction";

const METHODS = [
  { value: "auto", label: "Choose for me" },
  { value: "none", label: "No correction" },
  { value: "offset", label: "Offset" },
  { value: "filter", label: "Offset and filter" },
  { value: "slope_bias", label: "Slope and bias" },
  { value: "pds", label: "Piecewise direct standardisation" },
];

const STANDARDS: Column<Schemas["CorrectedStandard"]>[] = [
  field("Standard", "sample"),
  field("Should read", "target"),
  field("Before", "before"),
  field("After", "after"),
];

const TRIED: Column<Schemas["Tried"]>[] = [
  { header: "Correction", value: (each) => each.label + (each.chosen ? " (chosen)" : "") },
  field("Mismatch, leaving one out", "error"),
];

/** Files cannot be part of a query's key, so each drop has an id. */
interface Drop {
  id: number;
  files: File[];
}

const dropOf = (files: File[]): Drop => ({ id: Math.random(), files });
const namesOf = (drop?: Drop) => drop && listing(drop.files.map((file) => file.name));

export function TransferTab() {
  const model = useModel();
  const navigate = useNavigate();
  const refresh = useRefreshModels();
  const [standards, setStandards] = useState<Drop>();
  const [original, setOriginal] = useState<Drop>();
  const [hasOriginal, setHasOriginal] = useState(false);
  const [settings, setSettings] = useState({ method: "auto", keep_suspects: false });
  const [name, setName] = useState("");
  const first = hasOriginal ? original : undefined;
  const params = { path: { model_id: model.id } };
  const form = { file: standards?.files, original: first?.files, settings };
  const preview = useQuery({
    queryKey: ["transfer", model.id, standards?.id, first?.id, settings],
    queryFn: () =>
      unwrap(api.POST("/api/models/{model_id}/transfers/preview", { params, ...multipart(form) })),
    enabled: standards !== undefined,
    staleTime: Infinity,
  });
  const save = useAction({
    mutationFn: () => {
      const body = multipart({ ...form, name: name.trim() || undefined });
      return unwrap(api.POST("/api/models/{model_id}/transfers", { params, ...body }));
    },
    onSuccess: async ({ id }) => {
      await refresh();
      await navigate(`/models/${id}`);
    },
  });
  const report = preview.data?.transfer;
  return (
    <>
      <Section
        title="Standards from the other instrument"
        description="Measure about 15 samples there. Name them as the training samples, or give their reference values. You get a new model for that instrument, and this one is kept."
      >
        <DropZone
          title="Drop the standards here"
          hint={namesOf(standards)}
          onFiles={(files) => setStandards(dropOf(files))}
        />
        <Group align="end">
          <Select
            label="Correction"
            w={280}
            data={METHODS}
            allowDeselect={false}
            value={settings.method}
            onChange={(method) => method && setSettings({ ...settings, method })}
          />
          <Checkbox
            mb={8}
            label="They are not training samples, but I measured them on both instruments"
            checked={hasOriginal}
            onChange={(event) => setHasOriginal(event.currentTarget.checked)}
          />
        </Group>
        {hasOriginal && (
          <DropZone
            title="Drop the same standards from the original instrument here"
            hint={namesOf(original)}
            onFiles={(files) => setOriginal(dropOf(files))}
          />
        )}
        {preview.isFetching && <Text role="status">Trying the corrections…</Text>}
        {preview.error && <ErrorMessage error={preview.error} />}
      </Section>
      {preview.data && report && (
        <Section title="Before and after">
          <Lead>{report.summary.sentence}</Lead>
          <Notices notices={report.notices} />
          {report.suspects.length > 0 && (
            <Tick
              size="sm"
              label="Use these standards all the same"
              checked={settings.keep_suspects}
              onChange={(keep_suspects) => setSettings({ ...settings, keep_suspects })}
            />
          )}
          {preview.data.notes.length > 0 && <Notes notes={preview.data.notes} />}
          <Group align="end">
            <TextField
              label="Name of the new model"
              w={360}
              placeholder={`${model.name}, transferred`}
              value={name}
              onChange={setName}
            />
            <Button loading={save.isPending} onClick={() => save.mutate()}>
              Release the transferred model
            </Button>
          </Group>
          {save.error && <ErrorMessage error={save.error} />}
          <DescribedPlot description={preview.data.figure} />
          <DataTable label="Corrections tried" columns={TRIED} rows={report.tried} />
          {report.tried.length > 1 && (
            <Text c="dimmed">Of corrections that do about equally well, the first is chosen.</Text>
          )}
          <DataTable label="Standards" columns={STANDARDS} rows={report.standards} />
        </Section>
      )}
      <Suggestions />
    </>
  );
}

function Suggestions() {
  const { id, card } = useModel();
  const [typed, setTyped] = useState<string | number>(15);
  const count = Math.min(200, Math.max(3, Number(typed) || 15));
  const params = { path: { model_id: id }, query: { count } };
  const { data, error } = useLasting(["standards", params], () =>
    api.GET("/api/models/{model_id}/transfers/standards", { params }),
  );
  const columns: Column<Schemas["SuggestedStandard"]>[] = [field("Sample", "sample")];
  if (card.label_column) columns.push(field(card.label_column, "reference"));
  return (
    <Section
      title="Which samples to measure"
      description="The training samples that span the model best (Kennard-Stone), the most useful first."
      actions={
        data && (
          <DownloadButton
            name="Standards to measure"
            href={`/api/models/${id}/transfers/standards.csv?count=${count}`}
          />
        )
      }
    >
      {error ? (
        <Text>{error.message}</Text>
      ) : (
        <NumberField label="How many" w={120} whole value={typed} onChange={setTyped} />
      )}
      {!data && !error && <Loading />}
      {data && (
        <DataTable
          label="Standards to measure"
          columns={columns}
          rows={data}
          downloadable={false}
        />
      )}
    </Section>
  );
}
