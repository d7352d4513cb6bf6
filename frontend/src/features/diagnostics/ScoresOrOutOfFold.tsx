import type { ComponentProps } from "react";

import { useResult } from "../results/context";
import { ScorePlot } from "../results/plots/ScorePlot";
import { Computed } from "./Computed";
import { describeFolds, useFoldSwitch } from "./useFoldSwitch";

/** The training score plot, one click from the same rows as the folds' models placed them. */
export function ScoresOrOutOfFold(training: ComponentProps<typeof ScorePlot>) {
  const { cv_repeats } = useResult().result.request;
  const { outOfFold, query, points, control } = useFoldSwitch();
  const folds = query.data?.result;
  if (outOfFold && !folds) {
    return (
      <Computed query={query} label="Fitting each fold again" height={640} controls={control}>
        {() => null}
      </Computed>
    );
  }
  // One element for both, so that the chosen axes stay when the points change.
  const shown =
    outOfFold && folds
      ? {
          title: "Out-of-fold scores",
          caption: `Each row as placed by the model of the fold that held it out, turned onto the final axes by that fold's training rows alone. This is how new samples will scatter.${describeFolds(folds, cv_repeats)}`,
          scores: folds.scores,
          points,
        }
      : training;
  return <ScorePlot {...shown} controls={control} />;
}
