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
