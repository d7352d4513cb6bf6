import { Checkbox } from "@mantine/core";
import { useMemo, useState } from "react";

import { ALERT, NEUTRAL } from "@/components/plot/classStyle";
import type { PlotLayout, Trace } from "@/components/plot/Plot";
import { useResult } from "@/components/result/context";
import { PointPlot } from "@/components/result/plots/PointPlot";
import type { Schemas } from "@/lib/client";
import { count } from "@/lib/format";

const MOST_NAMED = 12;

type Shape = NonNullable<PlotLayout["shapes"]>[number];

function limitLines({ t2, q }: Schemas["Limits"], color: string, dash: "dash" | "dot"): Shape[] {
  const style = { type: "line", line: { color, dash, width: 1 } } as const;
  const upright: Shape = { ...style, yref: "paper", x0: t2, x1: t2, y0: 0, y1: 1 };
  return q === null
    ? [upright]
    : [upright, { ...style, xref: "paper", x0: 0, x1: 1, y0: q, y1: q }];
}

/** An unseen point, or the axes would end right on a limit. */
function room({ t2, q }: Schemas["Limits"]): Trace {
  const unseen = { opacity: 0, hoverinfo: "skip", showlegend: false } as const;
  return { type: "scatter", mode: "markers", x: [t2], y: [q ?? 0], ...unseen };
}

/** The names of the outliers. Those that lie on one spot share a label. */
function nameTrace({ t2, q, flagged }: Schemas["Outliers"], logarithmic: boolean): Trace {
  const [width, height] = [Math.max(...t2), Math.max(...q) || 1];
  const spots: { x: number; y: number; names: string[] }[] = [];
  for (const row of flagged.filter((each) => each.is_outlier).slice(0, MOST_NAMED)) {
    const near = spots.find(({ x, y }) =>
      logarithmic
        ? Math.abs(Math.log(x / row.t2)) < 0.3 && Math.abs(Math.log(y / row.q)) < 0.3
        : Math.abs(x - row.t2) < 0.06 * width && Math.abs(y - row.q) < 0.04 * height,
    );
    if (near) near.names.push(row.sample);
    else spots.push({ x: row.t2, y: row.q, names: [row.sample] });
  }
  return {
    type: "scatter",
    mode: "text",
    x: spots.map(({ x }) => x),
    y: spots.map(({ y }) => y),
    text: spots.map(({ names }) => `${[...new Set(names)].join("\n")}\n `),
    textposition: "top center",
    textfont: { size: 11 },
    cliponaxis: false,
    hoverinfo: "skip",
    showlegend: false,
  };
}

export function InfluencePlot({ outliers }: { outliers: Schemas["Outliers"] }) {
  const points = useResult().result.training_predictions;
  const [logarithmic, setLogarithmic] = useState(false);
  const { t2, q, limits, outlier_limits, kind, n_components } = outliers;
  const figure = useMemo(() => {
    const scale = logarithmic
      ? ({ type: "log" } as const)
      : ({ type: "linear", rangemode: "tozero" } as const);
    const shapes = [
      ...limitLines(limits, NEUTRAL, "dash"),
      ...limitLines(outlier_limits, ALERT, "dot"),
    ];
    return {
      over: [nameTrace(outliers, logarithmic), room(outlier_limits)],
      layout: { shapes, xaxis: scale, yaxis: scale, uirevision: String(logarithmic) },
    };
  }, [outliers, limits, outlier_limits, logarithmic]);
  const axes = count(n_components, kind === "pls" ? "latent variable" : "principal component");
  return (
    <PointPlot
      {...figure}
      title="T² against Q"
      caption={`Training rows, described by ${axes}. T² is how extreme a row is within them; Q is what they leave unexplained. Dashed: the 95% limits. Dotted: the outlier limits, which allow for the number of rows. Click a point to select it and see its contributions.`}
      points={points}
      xs={t2}
      ys={q}
      x="Hotelling's T²"
      y="Q residual"
      height={420}
      controls={
        limits.q !== null && (
          <Checkbox
            size="xs"
            my={6}
            label="Logarithmic axes"
            checked={logarithmic}
            onChange={(event) => setLogarithmic(event.target.checked)}
          />
        )
      }
    />
  );
}
