import { Checkbox, SegmentedControl } from "@mantine/core";
import { useState } from "react";

import { api, type Schemas } from "@/lib/client";

import { useView, type ViewProps } from "./useView";
import { ViewFigure } from "./ViewFigure";

type HeatMap = Schemas["HeatMap"];

const SCALINGS: { value: HeatMap["scaling"]; label: string }[] = [
  { value: "autoscale", label: "Autoscaled" },
  { value: "center", label: "Centred" },
];

export function HeatMapView(props: ViewProps) {
  const { experiment, request, recipe } = props;
  const [average, setAverage] = useState(false);
  const [scaling, setScaling] = useState<HeatMap["scaling"]>(
    experiment.axis ? "center" : "autoscale",
  );
  const body = { ...request, preprocessing: recipe, average_replicates: average, scaling };
  const query = useView("heatmap", experiment, body, (call) =>
    api.POST("/api/experiments/{experiment_id}/explore/heatmap/figure", call),
  );
  const controls = (
    <>
      <SegmentedControl
        size="xs"
        aria-label="Scaling"
        data={SCALINGS}
        value={scaling}
        onChange={setScaling}
      />
      {experiment.n_samples < experiment.n_rows && (
        <Checkbox
          size="xs"
          label="Average technical replicates"
          checked={average}
          onChange={({ target }) => setAverage(target.checked)}
        />
      )}
    </>
  );
  return <ViewFigure query={query} controls={() => controls} />;
}
