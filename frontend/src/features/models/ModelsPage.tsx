import { Badge, Group } from "@mantine/core";
import { FileUp } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { type Column, DataTable, dateColumn, Pager } from "@/components/DataTable";
import { FilesButton } from "@/components/FilesButton";
import { PageLink } from "@/components/kit";
import { Page, Section } from "@/components/Page";
import { Empty, ErrorMessage, Loaded } from "@/components/States";
import { api, multipart, unwrap } from "@/lib/client";
import { type ModelSummary, useModels, useRefreshModels } from "@/lib/models";
import { useShownAction } from "@/lib/useAction";

const PAGE_SIZE = 100;

const COLUMNS: Column<ModelSummary>[] = [
  {
    header: "Name",
    value: (model) => model.name,
    render: (model) => (
      <Group gap="xs" style={{ overflowWrap: "anywhere" }}>
        <PageLink to={`/models/${model.id}`} fw={500}>
          {model.name}
        </PageLink>
        {model.drift.length > 0 && (
          <Badge color="red.9" title={model.drift.join(" ")}>
            Has drifted
          </Badge>
        )}
        {!model.can_edit && <Badge variant="default">From {model.owner}</Badge>}
      </Group>
    ),
  },
  { header: "Version", value: (model) => model.version, format: String },
  { header: "Predicts", value: (model) => model.card.label_column },
  { header: "Method", value: (model) => model.card.method },
  {
    header: "Validation",
    value: ({ card }) =>
      card.headline + (card.beats_chance === false ? " (not shown to beat guessing)" : ""),
  },
  dateColumn("Released"),
];

export function ModelsPage() {
  const [page, setPage] = useState(1);
  const models = useModels((page - 1) * PAGE_SIZE, PAGE_SIZE);
  const navigate = useNavigate();
  const refresh = useRefreshModels();

  const upload = useShownAction({
    mutationFn: (file: File[]) => unwrap(api.POST("/api/models", multipart({ file }))),
    onSuccess: ({ id }) => refresh().then(() => navigate(`/models/${id}`)),
  });
  const importer = (
    <FilesButton takes="file" icon={FileUp} loading={upload.isPending} onFiles={upload.mutate}>
      Import a model file
    </FilesButton>
  );
  return (
    <Page
      title="Models"
      description="A released model never changes, and stays when its experiment is deleted."
      actions={importer}
      width={1200}
    >
      {upload.error && <ErrorMessage title="The file was not imported" error={upload.error} />}
      <Section title="Released models">
        <Loaded query={models}>
          {({ items, total }) =>
            total === 0 ? (
              <Empty
                title="No models yet"
                hint="Open a finished analysis and choose “Release model”, or import a model file."
              />
            ) : (
              <>
                <DataTable
                  label="Models"
                  columns={COLUMNS}
                  rows={items}
                  pageSize={PAGE_SIZE}
                  downloadable={false}
                />
                <Pager total={total} size={PAGE_SIZE} page={page} onChange={setPage} />
              </>
            )
          }
        </Loaded>
      </Section>
    </Page>
  );
}
