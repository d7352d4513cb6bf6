import { useMemo } from "react";

import { ALERT, NEUTRAL } from "@/components/plot/classStyle";
import { type Figure, Plot } from "@/components/plot/Plot";
import { BALANCED_ACCURACY, Q2 } from "@/components/result/metrics";
import type { Schemas } from "@/lib/client";
import { count } from "@/lib/format";

import { formatP } from "../Answer";
import { metricAxis } from "./metricAxis";

export function NullHistogram({ test }: { test: Schemas["PermutationTest"] }) {
  const figure = useMemo((): Figure => {
    const [metric, name] =
      test.statistic === "q2" ? [Q2, "Q²"] : [BALANCED_ACCURACY, "balanced accuracy"];
    const at = { x0: test.observed, x1: test.observed, y0: 0, y1: 1, yref: "paper" } as const;
    return {
      traces: [
        {
          type: "histogram",
          name: "Shuffled labels",
          x: test.null,
          marker: { color: NEUTRAL },
          hoverinfo: "x+y",
        },
        // Keeps the observed value in view however far it lies from the rest.
        {
          type: "scatter",
          mode: "markers",
          x: [test.observed],
          y: [0],
          marker: { color: ALERT, size: 9 },
          cliponaxis: false,
          hoverinfo: "x",
        },
      ],
      x: `Cross-validated ${name}`,
      y: "Permutations",
      layout: {
        showlegend: false,
        bargap: 0.05,
        xaxis: metricAxis(metric),
        yaxis: { rangemode: "nonnegative" },
        shapes: [{ type: "line", ...at, line: { color: ALERT, width: 2 } }],
        annotations: [
          {
            x: test.observed,
            y: 1,
            yref: "paper",
            xanchor: "right",
            yanchor: "top",
            xshift: -4,
            showarrow: false,
            text: `True labels: ${metric.format(test.observed)}`,
          },
        ],
      },
    };
  }, [test]);
  const asGood = Math.round(test.p_value * (test.n_permutations + 1)) - 1;
  return (
    <Plot
      {...figure}
      title={`Permutation test: p = ${formatP(test.p_value)}`}
      height={300}
      caption={`The bars show what the whole analysis scores with shuffled labels: ${asGood} of ${count(test.n_permutations, "permutation")} did as well as the true labels. Labels were moved ${test.shuffled}.`}
    />
  );
}
