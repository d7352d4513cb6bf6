import { type ReactNode, useMemo } from "react";

import { NEUTRAL } from "@/components/plot/classStyle";
import type { Trace } from "@/components/plot/Plot";
import { formatNumber } from "@/lib/format";

import { useResult } from "../context";
import { describePoint, formatLabel, type Point, residual, type Scored } from "../predictions";
import { extent } from "./geometry";
import { PointPlot } from "./PointPlot";

interface Props {
  scored: Scored;
  controls?: ReactNode;
}

export function guide(x: number[], y: number[], dash: "dash" | "dot" = "dash"): Trace {
  return {
    type: "scatter",
    mode: "lines",
    x,
    y,
    line: { color: NEUTRAL, width: 1, dash },
    hoverinfo: "skip",
    showlegend: false,
  };
}

function describe(point: Point): string {
  return `${describePoint(point)}\nPredicted: ${formatLabel(point.predicted ?? null)}`;
}

function useFirstRepeat({ predictions, metrics }: Scored) {
  return useMemo(() => {
    const points = predictions.filter(({ repeat }) => repeat === 0);
    return {
      points,
      references: points.map((point) => Number(point.true)),
      predicted: points.map((point) => Number(point.predicted)),
      residuals: points.map(residual),
      rmse: metrics.task === "regression" ? metrics.rmse : 0,
      repeatNote: points.length < predictions.length ? " The first repeat is shown." : "",
    };
  }, [predictions, metrics]);
}

export function PredictedPlot({ scored, controls, note }: Props & { note: string }) {
  const label = useResult().result.request.label_column;
  const { points, references, predicted, repeatNote } = useFirstRepeat(scored);
  const under = useMemo(() => [guide(extent(references), extent(references))], [references]);
  return (
    <PointPlot
      {...{ points, under, controls, describe }}
      title={`${scored.source}: predicted against reference`}
      caption={`${note} Perfect predictions lie on the dashed line.${repeatNote} Click or lasso points to select them.`}
      xs={references}
      ys={predicted}
      x={`Reference ${label}`}
      y={`Predicted ${label}`}
    />
  );
}

export function ResidualPlot({ scored, controls }: Props) {
  const label = useResult().result.request.label_column;
  const { points, references, residuals, rmse, repeatNote } = useFirstRepeat(scored);
  const under = useMemo(
    () =>
      [0, -2 * rmse, 2 * rmse].map((y, index) =>
        guide(extent(references), [y, y], index === 0 ? "dash" : "dot"),
      ),
    [references, rmse],
  );
  return (
    <PointPlot
      {...{ points, under, controls, describe }}
      title={`${scored.source}: residuals`}
      caption={`Dotted lines lie at twice the RMSE (±${formatNumber(2 * rmse)}). A curve or a funnel shows something that the model misses.${repeatNote}`}
      xs={references}
      ys={residuals}
      x={`Reference ${label}`}
      y={`Predicted minus reference ${label}`}
    />
  );
}
