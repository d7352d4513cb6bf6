import type { PlotLayout } from "@/components/plot/Plot";
import { BALANCED_ACCURACY, type Metric } from "@/components/result/metrics";

/** Shares are labelled in percent. */
export function metricAxis(metric: Metric): NonNullable<PlotLayout["yaxis"]> {
  return metric === BALANCED_ACCURACY
    ? { tickformat: ".1~%", hoverformat: ".1%" }
    : { hoverformat: ".3g" };
}
