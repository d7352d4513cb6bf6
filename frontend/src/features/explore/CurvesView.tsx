import { SegmentedControl } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";

import { Plot, type Trace } from "@/components/plot/Plot";
import { api, type Schemas } from "@/lib/client";
import { count } from "@/lib/format";

import { colouring, interleaved } from "./colouring";
import { featureAxis } from "./featureAxis";
import { Updating } from "./Updating";
import { useProvenance, useView, type ViewProps } from "./useView";

type Curves = Schemas["Curves"];
type Line = Schemas["Curve"] | Schemas["MeanCurve"];

const EVERY_ROW = "Every row";
const MEANS = "Class means";

export function CurvesView(props: ViewProps) {
  const [show, setShow] = useState(EVERY_ROW);
  const toggle = (
    <SegmentedControl
      size="xs"
      aria-label="Show"
      data={[EVERY_ROW, MEANS]}
      value={show}
      onChange={setShow}
    />
  );
  const shared = { ...props, means: show === MEANS, height: props.recipe.length > 0 ? 270 : 480 };
  return (
    <>
      <CurvesPanel {...shared} recipe={[]} toggle={toggle} />
      {props.recipe.length > 0 && <CurvesPanel {...shared} />}
    </>
  );
}

interface PanelProps extends ViewProps {
  means: boolean;
  height: number;
  toggle?: ReactNode;
}

function CurvesPanel(props: PanelProps) {
  const body = { ...props.request, preprocessing: props.recipe };
  const query = useView("curves", props.experiment, body, (call) =>
    api.POST("/api/experiments/{experiment_id}/explore/curves", call),
  );
  return <Updating query={query}>{(data) => <CurvesPlot {...props} data={data} />}</Updating>;
}

function CurvesPlot({
  data,
  experiment,
  request,
  height,
  ...props
}: PanelProps & { data: Curves }) {
  const hasMeans = data.means.length > 0 && request.label_column !== null;
  const means = props.means && hasMeans;
  const column = request.label_column;
  const figure = useMemo(() => {
    const { series, legend, key } = colouring<Line>(means ? data.means : data.curves, column, data);
    const traces = interleaved(series).map(({ name, color, dash, item: line, turn }): Trace => ({
      type: "scatter",
      mode: "lines",
      ...coordinates(line, data),
      name,
      legendgroup: name,
      showlegend: legend && turn === 0,
      line: { color, dash, width: means ? 2 : 1 },
      opacity: means ? 1 : 0.7,
      hovertext: describe(line),
      hovertemplate: "%{hovertext}<br>%{x}: %{y:.4g}<extra></extra>",
    }));
    const dashed = series.some(({ dash }) => dash !== "solid");
    const { title, xaxis } = featureAxis(data);
    // Thinned lines skip features, so the order of the names cannot be left to the first line.
    const categoryarray = data.positions ? undefined : data.feature_names;
    return {
      traces: [...traces, ...key],
      x: title,
      layout: {
        xaxis: { ...xaxis, categoryarray },
        showlegend: legend,
        legend: {
          title: { text: column ?? "" },
          itemsizing: "constant" as const,
          itemwidth: dashed ? 50 : 30,
        },
      },
    };
  }, [data, means, column]);

  const processed = data.preprocessing.length > 0;
  const thinned = (means ? data.means : data.curves).some((line) => line.features);
  const caption = [
    useProvenance(data),
    means && `The mean of each class, from ${count(data.n_rows, "row")}.`,
    !means &&
      (data.curves.length < data.n_rows
        ? `${data.curves.length} of ${count(data.n_rows, "row")}: the spikiest, the most remote and an even share of the rest.`
        : `One line for each of ${count(data.n_rows, "row")}.`),
    thinned && "Lines are thinned, keeping the highest and lowest point of every stretch.",
  ];
  return (
    <Plot
      title={`${processed ? "Processed" : "Raw"} ${experiment.axis ? "spectra" : "response profiles"}`}
      caption={caption.filter(Boolean).join(" ")}
      controls={hasMeans && props.toggle}
      y={data.value_title}
      height={height}
      {...figure}
    />
  );
}

function coordinates({ features, values }: Line, data: Curves) {
  const axis: (string | number)[] = data.positions ?? data.feature_names;
  const indices = features ?? [...axis.keys()];
  const [x, y] = [indices.map((index) => axis[index] ?? null), [...values]];
  for (const gap of data.gaps.toReversed()) {
    const at = indices.findIndex((index) => index >= gap);
    x.splice(at, 0, null);
    y.splice(at, 0, null);
  }
  return { x, y };
}

function describe(line: Line): string {
  const which = "row" in line ? `${line.sample} (row ${line.row + 1})` : count(line.n_rows, "row");
  return [which, line.label].filter(Boolean).join("\n");
}
