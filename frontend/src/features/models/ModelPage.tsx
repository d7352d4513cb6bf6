import { Alert, Anchor, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ComponentType, useState } from "react";
import { Link, useNavigate, useParams } from "react-router";

import { ItemMenu } from "@/components/ItemMenu";
import { NavTabs } from "@/components/NavTabs";
import { Page } from "@/components/Page";
import { Empty, ErrorMessage, Loaded } from "@/components/States";
import { api, unwrap } from "@/lib/client";
import { formatDate, formatNumber } from "@/lib/format";
import { type Model, ModelContext, useRefreshModels } from "@/lib/models";

const PARENTS = [{ label: "Models", to: "/models" }];

export interface ModelTab {
  /** The last part of its address. */
  path: string;
  label: string;
  /** Reads the model with `useModel`. */
  Component: ComponentType;
  /** Every model has the tab by default. */
  applies?: (model: Model) => unknown;
}

export function ModelPage(props: { tabs: ModelTab[] }) {
  const { modelId: model_id = "", tab: path = "" } = useParams();
  const query = useQuery({
    queryKey: ["model", model_id],
    queryFn: () => unwrap(api.GET("/api/models/{model_id}", { params: { path: { model_id } } })),
    staleTime: 0,
  });
  const model = query.data;
  const isGone = query.error?.status === 404;
  if (!model || isGone) {
    return (
      <Page title="Model" parents={PARENTS}>
        {isGone ? (
          <ErrorMessage error={query.error} />
        ) : (
          <Loaded query={query}>{() => null}</Loaded>
        )}
      </Page>
    );
  }
  const tabs = props.tabs.filter((tab) => !tab.applies || tab.applies(model));
  const current = tabs.find((tab) => tab.path === path);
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
                <Anchor component={Link} to={`/models/${newest.id}`} inherit underline="always">
                  version {newest.version} is newer
                </Anchor>
              </>
            )}
          </>
        }
        actions={
          <>
            <Button
              component={Link}
              to={`/routine?${newest?.id === model.id ? "model" : "version"}=${model.id}`}
            >
              Predict samples
            </Button>
            {model.can_edit && <OwnerActions model={model} />}
          </>
        }
      >
        <NavTabs
          label="Model"
          tabs={tabs.map(({ label, path }) => ({
            label,
            to: `/models/${model.id}${path && `/${path}`}`,
            end: true,
          }))}
        />
        {current ? <current.Component /> : <Empty title="This model has no such view" />}
      </Page>
    </ModelContext>
  );
}

function OwnerActions({ model }: { model: Model }) {
  const [isExporting, setExporting] = useState(false);
  const navigate = useNavigate();
  const refresh = useRefreshModels();
  async function remove() {
    await api.DELETE("/api/models/{model_id}", { params: { path: { model_id: model.id } } });
    await navigate("/models");
    void refresh();
  }
  return (
    <>
      <Button
        variant="default"
        leftSection={<Download size={15} />}
        onClick={() => setExporting(true)}
      >
        Export
      </Button>
      <ItemMenu
        kind="model"
        name={model.name}
        onDelete={remove}
        warning={`Version ${model.version} of “${model.name}” will be deleted for good, with everything that anyone predicted with it. Other versions stay.`}
      />
      {isExporting && <ExportDialog model={model} onClose={() => setExporting(false)} />}
    </>
  );
}

function ExportDialog({ model, onClose }: { model: Model; onClose: () => void }) {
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
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button component="a" href={`/api/models/${model.id}/file`} download onClick={onClose}>
            Download
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
