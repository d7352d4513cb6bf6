import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";

import type { Step } from "@/components/recipe/RecipeEditor";
import type { paths } from "@/lib/api";
import { api, useLasting } from "@/lib/client";
import type { Experiment } from "@/lib/experiment";

export interface ViewProps {
  experiment: Experiment;
  request: { rows: number[] | null; label_column: string | null };
  recipe: Step[];
}

type Name = "curves/figure" | "fingerprint" | "heatmap/figure" | "missing" | "replicates/figure";
type Call<N extends Name> = paths[`/api/experiments/{experiment_id}/explore/${N}`]["post"];
type Body<N extends Name> = Call<N>["requestBody"]["content"]["application/json"];
type Answer<N extends Name> = Call<N>["responses"][200]["content"]["application/json"];

/** One view's data. The last plot stays while the next loads, and typing is waited for. */
export function useView<N extends Name>(name: N, experiment: Experiment, body: Body<N>) {
  const [asked] = useDebouncedValue(JSON.stringify(body), 200);
  const { id: experiment_id, revision_id } = experiment;
  const params = { path: { experiment_id }, query: { revision_id } };
  const address = `/api/experiments/{experiment_id}/explore/${name as Name}` as const;
  const read = ({ signal }: { signal: AbortSignal }) =>
    api.POST(address, { params, body: JSON.parse(asked), signal }) as Promise<{ data?: Answer<N> }>;
  return useLasting(["explore", revision_id, name, asked], read, {
    placeholderData: keepPreviousData,
    gcTime: 60_000,
  });
}
