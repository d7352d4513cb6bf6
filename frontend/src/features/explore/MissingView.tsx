import { SimpleGrid, Text } from "@mantine/core";

import { type Column, field, TableSection, wholeField } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { DescribedPlot } from "@/components/plot/DescribedPlot";
import { type Schemas } from "@/lib/client";
import { count, formatInteger, formatPercent, listing } from "@/lib/format";

import { Updating } from "./Updating";
import { useView, type ViewProps } from "./useView";

type Missing = Schemas["PlottedMissingValues"];

export function MissingView(props: ViewProps) {
  const query = useView("missing", props.experiment, props.request);
  return (
    <Updating query={query}>
      {(data) => (
        <>
          <Summary data={data} />
          {data.n_missing > 0 && <Gaps {...props} data={data} />}
        </>
      )}
    </Updating>
  );
}

function Summary({ data }: { data: Missing }) {
  const { n_missing, constant_features: constant } = data;
  const cells = data.n_rows * data.n_features;
  return (
    <Section title="Missing values">
      <Text>
        {n_missing === 0
          ? `None of the ${count(cells, "raw value")} is missing.`
          : `${formatInteger(n_missing)} of ${count(cells, "raw value")} (${formatPercent(n_missing / cells)}) ${n_missing === 1 ? "is" : "are"} missing, in ${count(data.rows.length, "row")} and ${count(data.features.length, "feature")}. An analysis fills them in from the training rows of each fold, and drops no row.`}
      </Text>
      <Text>
        {constant.length === 0
          ? "No feature is constant."
          : `${count(constant.length, "feature has", "features have")} the same value in every row, and can tell a model nothing: ${listing(constant, 20)}.`}
      </Text>
    </Section>
  );
}

function Gaps({ data, request }: ViewProps & { data: Missing }) {
  const gaps = <Row extends { n_missing: number }>(cells: (row: Row) => number): Column<Row>[] => [
    wholeField("Missing", "n_missing"),
    { header: "Share", value: (row) => row.n_missing / cells(row), format: formatPercent },
  ];
  const worstFirst = <Row extends { n_missing: number }>(rows: Row[]) =>
    rows.toSorted((a, b) => b.n_missing - a.n_missing);

  return (
    <>
      {data.figure && <DescribedPlot description={data.figure} height={280} />}
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="sm">
        <TableSection
          title="Features with gaps"
          label="Missing values of each feature"
          rows={worstFirst(data.features)}
          columns={[field("Feature", "feature"), ...gaps(() => data.n_rows)]}
          pageSize={10}
        />
        <TableSection
          title="Rows with gaps"
          label="Missing values of each row"
          rows={worstFirst(data.rows)}
          columns={[
            field("Sample", "sample"),
            { header: "Row", value: (row) => row.row + 1, format: String },
            ...gaps(() => data.n_features),
          ]}
          pageSize={10}
        />
        {request.label_column !== null && !data.label_scale && (
          <TableSection
            title="Classes"
            description="Gaps that follow the classes can mislead a model."
            label="Missing values of each class"
            rows={data.classes}
            columns={[
              { header: request.label_column, value: (row) => row.label || "No label" },
              ...gaps<Schemas["ClassGaps"]>((row) => row.n_rows * data.n_features),
            ]}
            pageSize={10}
          />
        )}
      </SimpleGrid>
    </>
  );
}
