import { useMutation } from "@tanstack/react-query";
import { useId } from "react";

import { SettledField } from "@/components/inputs";
import { api, type Schemas, useRefresh } from "@/lib/client";
import { useModel } from "@/lib/models";

/** To call when references change: the log, its figures and the warnings show them. */
export const useRefreshLog = () => useRefresh(["log"], ["model"], ["models"]);

/** Saved on Enter or on leaving it. Emptying it removes the reference. */
export function ReferenceInput({ line }: { line: Schemas["LogLine"] }) {
  const model = useModel();
  const listId = useId();
  const stored = String(
    typeof line.reference === "number"
      ? Number(line.reference.toPrecision(12))
      : (line.reference ?? ""),
  );
  const isNewClass = stored !== "" && model.card.classes?.includes(stored) === false;
  const save = useMutation({
    mutationFn: (text: string) =>
      api.PATCH("/api/models/{model_id}/references", {
        params: { path: { model_id: model.id } },
        body: { references: { [line.id]: text || null } },
      }),
    onSuccess: useRefreshLog(),
  });
  return (
    <>
      <SettledField
        aria-label={`Reference for ${line.sample}`}
        w={110}
        list={listId}
        value={stored}
        error={save.isError || (isNewClass && "Not a class of this model")}
        onChange={save.mutate}
      />
      <datalist id={listId}>
        {model.card.classes?.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
