import { useState } from "react";

import { Segments, Tick } from "@/components/inputs";
import { type Schemas } from "@/lib/client";

import { ViewFigure } from "./Updating";
import { useView, type ViewProps } from "./useView";

type HeatMap = Schemas["HeatMap"];

const SCALINGS = { autoscale: "Autoscaled", center: "Centred" };

export function HeatMapView(props: ViewProps) {
  const { experiment, request, recipe } = props;
  const [average, setAverage] = useState(false);
  const [scaling, setScaling] = useState<HeatMap["scaling"]>(
    experiment.axis ? "center" : "autoscale",
  );
  const body = { ...request, preprocessing: recipe, average_replicates: average, scaling };
  const query = useView("heatmap/figure", experiment, body);
  const controls = (
    <>
      <Segments label="Scaling" data={SCALINGS} value={scaling} onChange={setScaling} />
      {experiment.n_samples < experiment.n_rows && (
        <Tick label="Average technical replicates" checked={average} onChange={setAverage} />
      )}
    </>
  );
  return <ViewFigure query={query} controls={() => controls} />;
}
