import { useMemo } from "react";

import { useResult } from "./context";

/** The features that reach the model, as `featureFigure` takes them. */
export function useFeatures() {
  const { result, experiment } = useResult();
  return useMemo(
    () => ({
      names: result.model.features,
      positions: result.model.positions,
      axis: experiment.axis,
      sparse: result.model.n_features < result.n_features,
    }),
    [result, experiment],
  );
}
