import { Button, SimpleGrid, Text } from "@mantine/core";
import { useMemo } from "react";

import { type Column, DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { ALERT } from "@/components/plot/colors";
import { DescribedPlot } from "@/components/plot/DescribedPlot";
import { Empty } from "@/components/States";
import { api, type Schemas } from "@/lib/client";
import { useExperimentContext } from "@/lib/experiment";
import { count, formatNumber, formatPercent } from "@/lib/format";
import { range } from "@/lib/ticks";

import { colouring } from "./colouring";
import { alongFeatures, axis, bars, described, line, namesAxis, PLAIN, points } from "./describing";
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
    () => distanceFigure(data, request.label_column, provenance),
    [data, request.label_column, provenance],
  );
  const byFeature = useMemo(() => shareFigure(data, provenance), [data, provenance]);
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
      <DescribedPlot description={byRow} height={320} />
      <DescribedPlot description={byFeature} height={260} />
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

function distanceFigure(data: Agreement, label: string | null, provenance: string) {
  const { series, key } = colouring(data.replicates, label, data);
  const samples = [...new Set(series.flatMap(({ items }) => items.map((row) => row.sample)))];
  const places = new Map(samples.map((sample, at) => [sample, at]));
  const marks = series.map(({ items, ...look }) =>
    points({
      ...look,
      x: items.map((row) => places.get(row.sample) ?? 0),
      y: items.map((row) => row.distance),
      hover: items.map(
        (row) =>
          `${row.sample} (row ${row.row + 1})\nDiffers most in ${row.worst_feature}\nDistance ${formatNumber(row.distance)}`,
      ),
    }),
  );
  const style = { ...PLAIN, color: ALERT, dash: "dash" } as const;
  return described({
    title: "Distance of each replicate from its sample",
    caption: `${provenance} The root mean square difference from the sample's median, in overall standard deviations. The line is the upper quartile plus three interquartile ranges. Of two replicates, both lie equally far.`,
    x: namesAxis("Sample", samples),
    y: axis("Distance", { zero: "shown" }),
    marks,
    guides: [{ axis: "y", at: data.limit ?? 0, style, label: null }],
    ...key,
  });
}

function shareFigure({ features, spectral_axis }: Agreement, provenance: string) {
  const { x, places } = alongFeatures(spectral_axis, features);
  const known = features.flatMap(({ between_share: y }, n) =>
    y === null ? [] : { x: places[n] ?? n, y },
  );
  const at = { x: known.map(({ x }) => x), y: known.map(({ y }) => y) };
  return described({
    title: "Share of the variance between samples",
    caption: `${provenance} Near 100% a feature tells samples apart; near 0% it is mostly measurement noise.`,
    x,
    y: axis("Between samples", { format: "percent", range: [0, 1.02] }),
    marks: [spectral_axis ? line(at) : bars(at)],
  });
}
