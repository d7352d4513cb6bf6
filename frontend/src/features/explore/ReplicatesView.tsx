import { SimpleGrid, Text } from "@mantine/core";
import { useMemo } from "react";

import { type Column, field, shareField, TableSection } from "@/components/DataTable";
import { SmallButton } from "@/components/kit";
import { Section } from "@/components/Page";
import { DescribedPlot } from "@/components/plot/DescribedPlot";
import { Empty } from "@/components/States";
import { type Schemas } from "@/lib/client";
import { useExperimentContext } from "@/lib/experiment";
import { count, formatPercent } from "@/lib/format";
import { range } from "@/lib/ticks";

import { Updating } from "./Updating";
import { useView, type ViewProps } from "./useView";

type Agreement = Schemas["PlottedAgreement"];

const ROW_COLUMNS: Column<Schemas["Replicate"]>[] = [
  field("Sample", "sample"),
  { header: "Row", value: (row) => row.row + 1, format: String },
  field("Distance", "distance"),
  field("Differs most in", "worst_feature"),
  field("Unusual", "unusual"),
];
const FEATURE_COLUMNS: Column<Schemas["Repeatability"]>[] = [
  field("Feature", "feature"),
  field("Mean", "mean"),
  field("SD within", "within_sd", "Among replicates"),
  field("SD between", "between_sd", "Among samples"),
  shareField("Share between", "between_share"),
];

export function ReplicatesView(props: ViewProps) {
  const body = { ...props.request, preprocessing: props.recipe };
  const query = useView("replicates/figure", props.experiment, body);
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
            <SmallButton onClick={() => selectRows(others())}>
              Deselect the {count(unusual.size, "unusual row")}
            </SmallButton>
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
      {data.figures.map((figure, index) => (
        <DescribedPlot key={figure.title} description={figure} height={index ? 260 : 320} />
      ))}
      <SimpleGrid cols={{ base: 1, xl: 2 }} spacing="sm">
        <TableSection
          title="Rows, the most distant first"
          label="Replicate distances"
          columns={ROW_COLUMNS}
          rows={worstFirst}
          pageSize={10}
        />
        <TableSection
          title="Features"
          label="Repeatability"
          columns={FEATURE_COLUMNS}
          rows={data.features}
          pageSize={10}
        />
      </SimpleGrid>
    </>
  );
}
