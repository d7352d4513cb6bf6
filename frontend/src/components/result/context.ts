import { createContext } from "react";
import { useNavigate, useParams } from "react-router";

import type { ClassStyles } from "@/components/plot/palette";
import {
  type Analysis,
  type AnalysisRequest,
  requestToRepeat,
  startAnalysis,
} from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { count } from "@/lib/format";
import { useAction } from "@/lib/useAction";
import { useProvided } from "@/lib/useProvided";

/** Leaves room in a name for what a rerun adds. */
const LONGEST_STEM = 170;

export type Result = NonNullable<Analysis["result"]>;

/** A completed analysis, with what its views need beside it. */
export interface ResultView {
  analysis: Analysis;
  result: Result;
  /** At the revision that was analysed. */
  experiment: Schemas["ExperimentDetail"];
  catalog: Schemas["Catalog"];
  styles: ClassStyles;
}

export const ResultContext = createContext<ResultView | null>(null);

export const useResult = () => useProvided(ResultContext);

/** Keeps the user's name, and tells copies apart by what they exclude. */
function rerunName(name: string, nExcluded: number): string {
  const stem = [...name.replace(/ \([\d,]+ rows? excluded\)$/, "")].slice(0, LONGEST_STEM).join("");
  return nExcluded > 0 ? `${stem} (${count(nExcluded, "row")} excluded)` : stem;
}

/** Runs the analysis again on the same table with some changes, and opens it at the same tab. */
export function useRerun(analysis: Analysis, meta?: { showsError: boolean }) {
  const navigate = useNavigate();
  const { tab } = useParams();
  return useAction({
    meta,
    mutationFn(changes: Partial<AnalysisRequest>) {
      // Replicates that were found stay together, whatever evidence the remaining rows give.
      const group_replicates =
        analysis.request.group_replicates || analysis.submitted.group_replicates;
      const request = { ...requestToRepeat(analysis), group_replicates, ...changes };
      return startAnalysis(analysis, request, rerunName(analysis.name, request.exclusions.length));
    },
    onSuccess: ({ id }) => navigate(`/analyses/${id}${tab ? `/${tab}` : ""}`),
  });
}
