import { SegmentedControl } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";

import { DescribedPlot } from "@/components/plot/DescribedPlot";
import { api, type Schemas } from "@/lib/client";
import { count } from "@/lib/format";

import { colouring, interleaved } from "./colouring";
import { axis, described, line, namesAxis } from "./describing";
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
  ]
    .filter(Boolean)
    .join(" ");
  const title = `${processed ? "Processed" : "Raw"} ${experiment.axis ? "spectra" : "response profiles"}`;
  const description = useMemo(() => {
    const { series, key } = colouring<Line>(means ? data.means : data.curves, column, data);
    const look = means ? { width: 2 } : { width: 1, opacity: 0.7 };
    const marks = interleaved(series).flatMap(({ name, style, item }) =>
      stretches(item, data).map((at) =>
        line({ name, style, hover: [describe(item)], ...look, ...at }),
      ),
    );
    const x = data.spectral_axis ?? namesAxis("Feature", data.feature_names);
    return described({ title, caption, x, y: axis(data.value_title), marks, ...key });
  }, [data, means, column, title, caption]);
  return <DescribedPlot {...{ description, height }} controls={hasMeans && props.toggle} />;
}

/** No line bridges a gap in the axis. */
function stretches({ features, values }: Line, { positions, gaps }: Curves) {
  const all = values.flatMap((y, n) => (y === null ? [] : { index: features?.[n] ?? n, y }));
  const parts = Map.groupBy(all, ({ index }) => gaps.findLastIndex((gap) => gap <= index));
  return [...parts.values()].map((part) => ({
    x: part.map(({ index }) => positions?.[index] ?? index),
    y: part.map(({ y }) => y),
  }));
}

function describe(line: Line): string {
  const which = "row" in line ? `${line.sample} (row ${line.row + 1})` : count(line.n_rows, "row");
  return [which, line.label].filter(Boolean).join("\n");
}
