import { Alert, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { Download } from "lucide-react";
import { useNavigate, useParams } from "react-router";

import { DialogButton } from "@/components/Dialogs";
import { ItemMenu } from "@/components/ItemMenu";
import { LinkButton, PageLink, PlainButton } from "@/components/kit";
import { type Tab, TabbedViews } from "@/components/NavTabs";
import { Page, Unopened } from "@/components/Page";
import { api, useFresh } from "@/lib/client";
import { formatDate, formatNumber } from "@/lib/format";
import { type Model, ModelContext, useModel, useRefreshModels } from "@/lib/models";

const PARENTS = [{ label: "Models", to: "/models" }];

export function ModelPage({ tabs }: { tabs: Tab<Model>[] }) {
  const { modelId: model_id = "" } = useParams();
  const query = useFresh(["model", model_id], () =>
    api.GET("/api/models/{model_id}", { params: { path: { model_id } } }),
  );
  const model = query.data;
  if (!model || query.error?.status === 404)
    return <Unopened title="Model" parents={PARENTS} query={query} />;

  const [newest] = model.versions;
  const by = model.owner ? ` by ${model.owner}` : "";
  return (
    <ModelContext key={model.id} value={model}>
      <Page
        title={model.name}
        parents={PARENTS}
        description={
          <>
            Version {model.version} · {model.card.method} · released {formatDate(model.created_at)}
            {by}
            {newest && newest.id !== model.id && (
              <>
                {" · "}
                <PageLink to={`/models/${newest.id}`} inherit underline="always">
                  version {newest.version} is newer
                </PageLink>
              </>
            )}
          </>
        }
        actions={
          <>
            <LinkButton
              to={`/routine?${newest?.id === model.id ? "model" : "version"}=${model.id}`}
              variant="filled"
            >
              Predict samples
            </LinkButton>
            {model.can_edit && <OwnerActions model={model} />}
          </>
        }
      >
        <TabbedViews
          label="Model"
          kind="model"
          address={`/models/${model.id}`}
          subject={model}
          tabs={tabs}
        />
      </Page>
    </ModelContext>
  );
}

function OwnerActions({ model }: { model: Model }) {
  const navigate = useNavigate();
  const refresh = useRefreshModels();
  async function remove() {
    await api.DELETE("/api/models/{model_id}", { params: { path: { model_id: model.id } } });
    await navigate("/models");
    void refresh();
  }
  return (
    <>
      <DialogButton icon={Download} opens={(close) => <ExportDialog onClose={close} />}>
        Export
      </DialogButton>
      <ItemMenu
        kind="model"
        name={model.name}
        onDelete={remove}
        warning={`Version ${model.version} of “${model.name}” will be deleted for good, with everything that anyone predicted with it. Other versions stay.`}
      />
    </>
  );
}

function ExportDialog({ onClose }: { onClose: () => void }) {
  const model = useModel();
  return (
    <Modal opened title={<b>Export the model</b>} onClose={onClose}>
      <Stack>
        <Text>
          One file of {formatNumber(model.size / 1e6, 2)} MB. It gives the same numbers in another
          Aliquot, in Python and with the command “aliquot predict”.
        </Text>
        {model.training_rows ? (
          <Alert color="yellow" p="sm">
            {model.training_rows}
          </Alert>
        ) : (
          <Text>It holds averages of the training samples, but none of their rows or names.</Text>
        )}
        <Group justify="end" gap="xs">
          <PlainButton onClick={onClose}>Cancel</PlainButton>
          <Button component="a" href={`/api/models/${model.id}/file`} download onClick={onClose}>
            Download
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
