import { spectralAxis } from "@/components/plot/axis";
import type { PlotLayout } from "@/components/plot/Plot";
import type { Experiment } from "@/lib/experiment";

/** The title and layout of an x axis that shows spectral positions, or else feature names. */
export function featureAxis(experiment: Experiment): { title: string; xaxis: PlotLayout["xaxis"] } {
  if (!experiment.axis) return { title: "Feature", xaxis: { type: "category", showgrid: false } };
  const { title, reversed } = spectralAxis(experiment.axis);
  return { title, xaxis: { autorange: reversed ? "reversed" : true } };
}
