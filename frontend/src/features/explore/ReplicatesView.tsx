import { Button, SimpleGrid, Text } from "@mantine/core";
import { useMemo } from "react";

import { type Column, DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { ACCENT, ALERT } from "@/components/plot/colors";
import { type Figure, Plot, type Trace } from "@/components/plot/Plot";
import { Empty } from "@/components/States";
import { api, type Schemas } from "@/lib/client";
import { useExperimentContext } from "@/lib/experiment";
import { count, formatPercent } from "@/lib/format";
import { range } from "@/lib/ticks";

import { colouring } from "./colouring";
import { featureAxis } from "./featureAxis";
import { Updating } from "./Updating";
import { useProvenance, useView, type ViewProps } from "./useView";

type Agreement = Schemas["Agreement"];

const ROW_COLUMNS: Column<Schemas["Replicate"]>[] = [
  { header: "Sample", value: (row) => row.sample },
  { header: "Row", value: (row) => row.row + 1, format: String },
  { header: "Distance", value: (row) => row.distance },
  { header: "Differs most in", value: (row) => row.worst_feature },
  { header: "Unusual", value: (row) => row.unusual },
];
const FEATURE_COLUMNS: Column<Schemas["Repeatability"]>[] = [
  { header: "Feature", value: (row) => row.feature },
  { header: "Mean", value: (row) => row.mean },
  { header: "SD within", help: "Among replicates", value: (row) => row.within_sd },
  { header: "SD between", help: "Among samples", value: (row) => row.between_sd },
  { header: "Share between", value: (row) => row.between_share, format: formatPercent },
];

export function ReplicatesView(props: ViewProps) {
  const body = { ...props.request, preprocessing: props.recipe };
  const query = useView("replicates", props.experiment, body, (call) =>
    api.POST("/api/experiments/{experiment_id}/explore/replicates", call),
  );
  return (
    <Updating query={query}>
      {(data) =>
        data.n_replicated > 0 ? (
          <Replicates {...props} data={data} />
        ) : (
          <Empty
            title="No sample has more than one row"
            hint="If some rows are repeated measurements of one sample, say which under Import settings."
          />
        )
      }
    </Updating>
  );
}

function Replicates({ data, experiment, request }: ViewProps & { data: Agreement }) {
  const { selectRows } = useExperimentContext();
  const provenance = useProvenance(data);
  const byRow = useMemo(
    () => distanceFigure(data, request.label_column),
    [data, request.label_column],
  );
  const byFeature = useMemo(() => shareFigure(data), [data]);
  const worstFirst = useMemo(
    () => data.replicates.toSorted((a, b) => b.distance - a.distance),
    [data],
  );
  const unusual = new Set(worstFirst.filter((row) => row.unusual).map(({ row }) => row));
  const others = () =>
    (request.rows ?? range(experiment.n_rows)).filter((row) => !unusual.has(row));

  return (
    <>
      <Section
        title="Replicate agreement"
        actions={
          unusual.size > 0 && (
            <Button size="xs" variant="default" onClick={() => selectRows(others())}>
              Deselect the {count(unusual.size, "unusual row")}
            </Button>
          )
        }
      >
        <Text>
          {count(data.n_replicated, "sample has", "samples have")} replicates.{" "}
          {data.median_between_share !== null &&
            `In a typical feature, ${formatPercent(data.median_between_share)} of the variance lies between samples and the rest among replicates. `}
          {unusual.size === 0 ? "No row lies" : count(unusual.size, "row lies", "rows lie")}{" "}
          unusually far from the rest of the sample.
        </Text>
      </Section>
      <Plot
        title="Distance of each replicate from its sample"
        caption={`${provenance} The root mean square difference from the sample's median, in overall standard deviations. The line is the upper quartile plus three interquartile ranges. Of two replicates, both lie equally far.`}
        height={320}
        {...byRow}
      />
      <Plot
        title="Share of the variance between samples"
        caption={`${provenance} Near 100% a feature tells samples apart; near 0% it is mostly measurement noise.`}
        height={260}
        {...byFeature}
      />
      <SimpleGrid cols={{ base: 1, xl: 2 }} spacing="sm">
        <Section title="Rows, the most distant first">
          <DataTable
            label="Replicate distances"
            columns={ROW_COLUMNS}
            rows={worstFirst}
            pageSize={10}
          />
        </Section>
        <Section title="Features">
          <DataTable
            label="Repeatability"
            columns={FEATURE_COLUMNS}
            rows={data.features}
            pageSize={10}
          />
        </Section>
      </SimpleGrid>
    </>
  );
}

function distanceFigure(data: Agreement, label: string | null): Figure {
  const { series, legend, key } = colouring(data.replicates, label, data);
  const traces = series.map(
    ({ name, color, marker: symbol, items }) =>
      ({
        type: "scatter",
        mode: "markers",
        name,
        x: items.map((row) => row.sample),
        y: items.map((row) => row.distance),
        marker: { color, symbol, size: 7, opacity: 0.85 },
        hovertext: items.map(
          (row) => `${row.sample} (row ${row.row + 1})\nDiffers most in ${row.worst_feature}`,
        ),
        hovertemplate: "%{hovertext}<br>Distance %{y:.3g}<extra></extra>",
      }) as Trace,
  );
  const limit = data.limit ?? 0;
  const line = { color: ALERT, width: 1, dash: "dash" } as const;
  return {
    traces: [...traces, ...key],
    x: "Sample",
    y: "Distance",
    layout: {
      showlegend: legend,
      legend: { title: { text: label ?? "" } },
      xaxis: { type: "category", showgrid: false, tickfont: { size: 10 } },
      yaxis: { rangemode: "tozero" },
      shapes: [{ type: "line", xref: "paper", x0: 0, x1: 1, y0: limit, y1: limit, line }],
    },
  };
}

function shareFigure(data: Agreement): Figure {
  const { features, spectral_axis } = data;
  const { title, xaxis } = featureAxis(data);
  const points = {
    x: features.map(({ position, feature }) => position ?? feature),
    y: features.map((feature) => feature.between_share),
    hovertemplate: "%{x}: %{y:.1%}<extra></extra>",
  };
  const trace: Trace = spectral_axis
    ? { type: "scatter", mode: "lines", line: { color: ACCENT, width: 1.5 }, ...points }
    : { type: "bar", marker: { color: ACCENT }, ...points };
  return {
    traces: [trace],
    x: title,
    y: "Between samples",
    layout: { xaxis, yaxis: { range: [0, 1.02], tickformat: ".0%" } },
  };
}
