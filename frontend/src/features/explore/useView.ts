import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";

import type { Step } from "@/components/recipe/RecipeEditor";
import { unwrap } from "@/lib/client";
import type { Experiment } from "@/lib/experiment";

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
