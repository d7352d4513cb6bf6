import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";

import type { Step } from "@/components/recipe/RecipeEditor";
import { type Schemas, unwrap } from "@/lib/client";
import { type Experiment, useCatalog } from "@/lib/experiment";

type Overview = Pick<Schemas["Curves"], "preprocessing" | "label_scale">;

export interface ViewProps {
  experiment: Experiment;
  request: { rows: number[] | null; label_column: string | null };
  recipe: Step[];
}

type Call<Body> = {
  params: { path: { experiment_id: string }; query: { revision_id: string } };
  body: Body;
  signal: AbortSignal;
};

/** One view's data. The last plot stays while the next loads, and typing is waited for. */
export function useView<Body, Answer>(
  name: string,
  experiment: Experiment,
  body: Body,
  post: (call: Call<Body>) => Promise<{ data?: Answer }>,
) {
  const [asked] = useDebouncedValue(JSON.stringify(body), 200);
  const { id: experiment_id, revision_id } = experiment;
  const params = { path: { experiment_id }, query: { revision_id } };
  return useQuery({
    queryKey: ["explore", revision_id, name, asked],
    queryFn: ({ signal }) => unwrap(post({ params, body: JSON.parse(asked) as Body, signal })),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 60_000,
  });
}

/** Says in a sentence whether a view shows raw or processed data. */
export function useProvenance({ preprocessing }: Overview): string {
  const choices = useCatalog().data?.steps;
  if (preprocessing.length === 0) return "Raw data.";
  const names = preprocessing.map(
    ({ step }) => choices?.find((c) => c.name === step)?.label ?? step,
  );
  return `Processed data: ${names.join(" → ")}.`;
}
