import { useMutation, useQueryClient } from "@tanstack/react-query";

import { api, type Schemas } from "@/lib/client";
import { useWork, WAIT } from "@/lib/work";

export type Comparison = Schemas["ComparisonDetail"];
export type ComparisonSummary = Schemas["ComparisonSummary"];
export type Compared = Schemas["ComparedMethod"];

/** Each method appears as it finishes. Never cached for long, since its analyses can be deleted. */
export function useComparison(comparison_id: string) {
  return useWork(
    ["comparison", comparison_id],
    (signal) =>
      api.GET("/api/comparisons/{comparison_id}", {
        params: { path: { comparison_id }, query: WAIT },
        signal,
      }),
    { staleTime: 0, structuralSharing: true },
  );
}

export function useComparisonActions(comparison_id: string) {
  const client = useQueryClient();
  const options = { params: { path: { comparison_id } } };
  const refreshLists = () => client.invalidateQueries({ queryKey: ["comparisons"] });
  const refresh = () =>
    Promise.all([
      client.invalidateQueries({ queryKey: ["comparison", comparison_id] }),
      refreshLists(),
    ]);
  return {
    cancel: useMutation({
      mutationFn: () => api.POST("/api/comparisons/{comparison_id}/cancel", options),
      onSettled: refresh,
    }),
    async rename(name: string) {
      await api.PATCH("/api/comparisons/{comparison_id}", { ...options, body: { name } });
      await refresh();
    },
    async remove() {
      await api.DELETE("/api/comparisons/{comparison_id}", options);
      await refreshLists();
    },
  };
}
