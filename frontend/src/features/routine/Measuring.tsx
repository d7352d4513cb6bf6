import { useEffect, useEffectEvent } from "react";

import { UploadProgress } from "@/components/importer/UploadProgress";
import { type Upload, useUpload } from "@/components/importer/useUpload";
import { api, type ApiError, unwrap } from "@/lib/client";
import type { Model } from "@/lib/models";
import { isPending } from "@/lib/work";

export interface Outcome {
  predictions: string[];
  refusals: { id: string; name: string; cause: string }[];
}

interface Props {
  files: File[];
  models: Model[];
  onEnd: (outcome: Outcome) => void;
  onCancel: () => void;
}

/** Sends the files once, and has each model predict them. */
export function Measuring({ files, models, onEnd, onCancel }: Props) {
  const upload = useUpload(files);
  const end = useEffectEvent(onEnd);
  const run = useEffectEvent(async (signal: AbortSignal) => {
    const outcome: Outcome = { predictions: [], refusals: [] };
    for (const model of models) {
      if (signal.aborted) break;
      await predict(upload, model.id, signal).then(
        (id) => outcome.predictions.push(id),
        ({ problems, message }: ApiError) =>
          outcome.refusals.push({
            id: model.id,
            name: model.name,
            cause: problems?.[0]?.message ?? message,
          }),
      );
    }
    return outcome;
  });
  useEffect(() => {
    const stop = new AbortController();
    // Not at once: an effect that is undone and run again must not log the files twice.
    void Promise.resolve(stop.signal)
      .then(run)
      .then((outcome) => stop.signal.aborted || end(outcome));
    return () => stop.abort();
  }, []);
  return <UploadProgress upload={upload} onCancel={onCancel} />;
}

async function predict(upload: Upload, model_id: string, signal: AbortSignal): Promise<string> {
  let state = await upload.send({ skip_unreadable: "true" }, (form) =>
    api.POST("/api/models/{model_id}/predictions", {
      params: { path: { model_id } },
      signal,
      ...form,
    }),
  );
  const params = { path: { prediction_id: state.id }, query: { wait: 20, abridge: true } };
  while (isPending(state)) {
    state = await unwrap(api.GET("/api/predictions/{prediction_id}", { params, signal }));
  }
  if (state.status !== "completed") throw new Error(state.error ?? "It was cancelled.");
  return state.id;
}
