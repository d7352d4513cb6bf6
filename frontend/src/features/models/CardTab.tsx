import { Anchor, Divider, Paper, Stack, Text } from "@mantine/core";
import { Link } from "react-router";

import { type Column, DataTable } from "@/components/DataTable";
import { NoticeLine } from "@/components/NoticeLine";
import { Section } from "@/components/Page";
import { figure } from "@/components/result/metrics";
import type { Schemas } from "@/lib/client";
import { useCatalog } from "@/lib/experiment";
import { count, formatDate, formatInteger, formatMetric, listing } from "@/lib/format";
import { useModel } from "@/lib/models";

const TEXT = { maw: 1000, style: { overflowWrap: "anywhere" } } as const;

const CURVE_COLUMNS: Column<Schemas["FittedCurve"]>[] = [
  { header: "Analyte", value: (curve) => curve.analyte ?? curve.signal_name },
  { header: "Equation", value: (curve) => curve.equation },
  { header: "From", value: (curve) => curve.lowest },
  { header: "To", value: (curve) => curve.highest },
  { header: "Detection limit", value: (curve) => curve.detection_limit },
  { header: "Quantification limit", value: (curve) => curve.quantification_limit },
];

export function CardTab() {
  const { card, analysis_id } = useModel();
  return (
    <>
      <Paper component="section" aria-label="Answer" withBorder p="md">
        <Stack gap="sm">
          <Text size="lg" lh={1.45} {...TEXT}>
            {card.summary}
          </Text>
          {card.warnings.length > 0 && <Divider />}
          {card.warnings.map((message) => (
            <NoticeLine
              key={message}
              notice={{ code: "card", field: null, level: "warning", message, caveat: null }}
            />
          ))}
        </Stack>
      </Paper>
      {card.validations.length > 0 && <Validations validations={card.validations} />}
      {card.curves.length > 0 && (
        <Section title="Curves">
          <DataTable label="Curves" columns={CURVE_COLUMNS} rows={card.curves} />
        </Section>
      )}
      <Section title="What it reads">
        <Text {...TEXT}>{card.reads}</Text>
        {card.label_column && card.task !== "exploration" && (
          <Text {...TEXT}>
            It predicts “{card.label_column}”{card.classes && `: ${listing(card.classes, 30)}`}.
          </Text>
        )}
      </Section>
      <Section
        title="How it was made"
        description={`${count(card.n_samples, "sample")}, ${count(card.n_rows, "row")}, ${count(card.n_features, "feature")} · analysed ${formatDate(card.analysed_at)}`}
        actions={
          analysis_id && (
            <Anchor component={Link} to={`/analyses/${analysis_id}`}>
              Open the analysis
            </Anchor>
          )
        }
      >
        <Text {...TEXT}>{card.methods}</Text>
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
    { header: "Test", value: (each) => each.title },
    {
      header: "Counted",
      value: (each) => each.metrics.n,
      format: formatInteger,
      render: (each) => count(each.metrics.n, each.unit),
    },
    ...metrics.map((metric) => ({
      header: metric.label,
      value: (each: Schemas["Validation"]) => figure(each.metrics, metric),
      format: (value: number) => formatMetric(metric, value),
    })),
  ];
  return (
    <Section title="Validation">
      <DataTable label="Validation" columns={columns} rows={validations} />
    </Section>
  );
}
