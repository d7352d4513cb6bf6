import { toAxis } from "@/components/plot/described";
import type { PlotLayout } from "@/components/plot/Plot";
import type { Schemas } from "@/lib/client";

/** The title and layout of an x axis that shows spectral positions, or else feature names. */
export function featureAxis({ spectral_axis: axis }: Pick<Schemas["Curves"], "spectral_axis">) {
  const xaxis: PlotLayout["xaxis"] = axis ? toAxis(axis) : { type: "category", showgrid: false };
  return { title: axis?.title ?? "Feature", xaxis };
}
