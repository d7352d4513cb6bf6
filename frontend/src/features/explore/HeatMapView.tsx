import { Checkbox, SegmentedControl } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";

import { Plot } from "@/components/plot/Plot";
import { api, type Schemas } from "@/lib/client";
import { count } from "@/lib/format";

import { heatMapFigure } from "./heatMapFigure";
import { Updating } from "./Updating";
import { useProvenance, useView, type ViewProps } from "./useView";

type HeatMap = Schemas["HeatMap"];

const SCALINGS: { value: HeatMap["scaling"]; label: string }[] = [
  { value: "autoscale", label: "Autoscaled" },
  { value: "center", label: "Centred" },
];

export function HeatMapView(props: ViewProps) {
  const { experiment, request, recipe } = props;
  const [average, setAverage] = useState(false);
  const [scaling, setScaling] = useState<HeatMap["scaling"]>();
  const body = { ...request, preprocessing: recipe, average_replicates: average, scaling };
  const query = useView("heatmap", experiment, body, (call) =>
    api.POST("/api/experiments/{experiment_id}/explore/heatmap", call),
  );
  const controls = (
    <>
      <SegmentedControl
        size="xs"
        aria-label="Scaling"
        data={SCALINGS}
        value={scaling ?? query.data?.scaling}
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
  return (
    <Updating query={query}>
      {(data) => <HeatMapPlot {...props} data={data} controls={controls} />}
    </Updating>
  );
}

function HeatMapPlot(props: ViewProps & { data: HeatMap; controls: ReactNode }) {
  const { data, request, controls } = props;
  const figure = useMemo(
    () => heatMapFigure(data, request.label_column),
    [data, request.label_column],
  );
  const caption = [
    useProvenance(data),
    data.scaling === "autoscale"
      ? "Each feature is then centred and scaled to one standard deviation."
      : "Each feature is then centred on its mean.",
    "Similar rows lie together (Ward's method, Euclidean distance), whatever their labels.",
    data.rows.length < data.n_available &&
      `${data.rows.length} of ${count(data.n_available, "row")}, evenly spaced.`,
    data.stretch > 1 && `A cell shows the most extreme of ${data.stretch} neighbouring points.`,
    !data.positions &&
      data.columns.length < data.n_features &&
      `All ${count(data.n_features, "feature")} are used; the ${data.columns.length} that vary most are drawn.`,
  ];
  return (
    <Plot
      title="Clustered heat map"
      caption={caption.filter(Boolean).join(" ")}
      controls={controls}
      height={620}
      {...figure}
    />
  );
}
