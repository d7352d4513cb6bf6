import { Autocomplete, Text } from "@mantine/core";
import { PackageCheck } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { DialogButton, FormDialog } from "@/components/Dialogs";
import { useResult } from "@/components/result/context";
import { api, unwrap } from "@/lib/client";
import { useModels, useRefreshModels } from "@/lib/models";

/** With `toTransfer`, it leads on to the new model's Transfer tab. */
export function ReleaseButton({ toTransfer = false }) {
  const { experiment, result } = useResult();
  if (!experiment.can_edit || !(result.has_model || result.kind === "curve")) return null;
  const tab = toTransfer ? "/transfer" : "";
  return (
    <DialogButton
      icon={PackageCheck}
      opens={(close) => <ReleaseDialog tab={tab} onClose={close} />}
    >
      {toTransfer ? "Release and transfer" : "Release model"}
    </DialogButton>
  );
}

function ReleaseDialog({ tab, onClose }: { tab: string; onClose: () => void }) {
  const { analysis } = useResult();
  const [typed, setTyped] = useState(analysis.name);
  const navigate = useNavigate();
  const refresh = useRefreshModels();
  const own = useModels().data?.items.filter((model) => model.can_edit) ?? [];
  const name = typed.trim();
  const earlier = own.find((model) => model.name === name);
  async function release() {
    const params = { path: { analysis_id: analysis.id } };
    const { id } = await unwrap(
      api.POST("/api/analyses/{analysis_id}/models", { params, body: { name } }),
    );
    void refresh();
    await navigate(`/models/${id}${tab}`);
  }
  return (
    <FormDialog
      title="Release the model"
      action="Release"
      disabled={!name}
      onSubmit={release}
      onClose={onClose}
    >
      <Text>
        A released model never changes, and stays when this experiment is deleted. You can export
        it, and let others predict with it.
      </Text>
      <Autocomplete
        label="Name"
        data-autofocus
        maxLength={200}
        // Once a name is whole, its list would only cover the buttons.
        data={earlier ? [] : [...new Set(own.map((model) => model.name))]}
        value={typed}
        onChange={setTyped}
        description={
          earlier
            ? `This will follow version ${earlier.version}, and be shared as that is.`
            : "The name of an earlier model makes this its next version."
        }
      />
    </FormDialog>
  );
}
