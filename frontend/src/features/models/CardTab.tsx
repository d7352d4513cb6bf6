import { Divider } from "@mantine/core";

import { type Column, field, TableSection } from "@/components/DataTable";
import { Lead, PageLink, Prose } from "@/components/kit";
import { Notices } from "@/components/Notices";
import { Panel, Section } from "@/components/Page";
import { figure, metricColumn } from "@/components/result/metrics";
import type { Schemas } from "@/lib/client";
import { useCatalog } from "@/lib/experiment";
import { count, formatDate, formatInteger, listing } from "@/lib/format";
import { useModel } from "@/lib/models";

const CURVE_COLUMNS: Column<Schemas["FittedCurve"]>[] = [
  { header: "Analyte", value: (curve) => curve.analyte ?? curve.signal_name },
  field("Equation", "equation"),
  field("From", "lowest"),
  field("To", "highest"),
  field("Detection limit", "detection_limit"),
  field("Quantification limit", "quantification_limit"),
];

export function CardTab() {
  const { card, analysis_id } = useModel();
  return (
    <>
      <Panel label="Answer">
        <Lead>{card.summary}</Lead>
        {card.warnings.length > 0 && <Divider />}
        <Notices notices={card.warnings.map((message) => ({ level: "warning", message }))} />
      </Panel>
      {card.validations.length > 0 && <Validations validations={card.validations} />}
      {card.curves.length > 0 && (
        <TableSection title="Curves" columns={CURVE_COLUMNS} rows={card.curves} />
      )}
      <Section title="What it reads">
        <Prose maw={1000}>{card.reads}</Prose>
        {card.label_column && card.task !== "exploration" && (
          <Prose maw={1000}>
            It predicts “{card.label_column}”{card.classes && `: ${listing(card.classes, 30)}`}.
          </Prose>
        )}
      </Section>
      <Section
        title="How it was made"
        description={`${count(card.n_samples, "sample")}, ${count(card.n_rows, "row")}, ${count(card.n_features, "feature")} · analysed ${formatDate(card.analysed_at)}`}
        actions={
          analysis_id && <PageLink to={`/analyses/${analysis_id}`}>Open the analysis</PageLink>
        }
      >
        <Prose maw={1000}>{card.methods}</Prose>
      </Section>
    </>
  );
}

function Validations({ validations }: { validations: Schemas["Validation"][] }) {
  const metrics = (useCatalog().data?.metrics ?? []).filter((metric) =>
    validations.some(
      (each) => each.metrics.task === metric.task && figure(each.metrics, metric) !== null,
    ),
  );
  const columns: Column<Schemas["Validation"]>[] = [
    field("Test", "title"),
    {
      header: "Counted",
      value: (each) => each.metrics.n,
      format: formatInteger,
      render: (each) => count(each.metrics.n, each.unit),
    },
    ...metrics.map((metric) => metricColumn(metric, (each: Schemas["Validation"]) => each.metrics)),
  ];
  return <TableSection title="Validation" columns={columns} rows={validations} />;
}
