import { Progress, Stack, Text } from "@mantine/core";

import { TableSection, wholeField } from "@/components/DataTable";
import { Hint, LinkButton } from "@/components/kit";
import { Pair, Section } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { figure, metricColumn, useMetrics } from "@/components/result/metrics";
import { ResultFigure } from "@/components/result/ResultFigure";
import { formatParameter, labelOf, withSettings } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { formatMetric, listing } from "@/lib/format";

import { dialogAddress } from "../AnalysisMenu";
import { Offer } from "../Offer";
import { parameterLabel, varyingParameters } from "../parameters";

export function ValidationTab() {
  const { analysis, experiment, result } = useResult();
  const { cv, permutation, leakage } = result;
  return (
    <>
      <Pair>
        {permutation ? (
          <ResultFigure name="permutation" height={300} />
        ) : (
          <Section
            title="Permutation test"
            description="Not run. It repeats the whole analysis with shuffled labels, to tell whether this result could be chance. You see how long it would take before it starts."
          >
            {experiment.can_edit && (
              <LinkButton
                to={withSettings(dialogAddress(analysis), { n_permutations: 999 })}
                w="fit-content"
              >
                Set up a permutation test
              </LinkButton>
            )}
          </Section>
        )}
        {permutation?.fit && <ResultFigure name="permutation-fit" height={300} />}
        {leakage ? (
          <Leakage shortcuts={leakage} />
        ) : (
          <Offer
            title="Leakage check"
            description="Not run. It shows how much two common shortcuts would flatter this model: folds that split a sample's replicates, and choosing features on all rows."
            action="Rerun with the leakage check"
            changes={{ leakage_check: true }}
          />
        )}
      </Pair>
      {cv && <Folds cv={cv} />}
    </>
  );
}

function Leakage({ shortcuts }: { shortcuts: Schemas["Shortcut"][] }) {
  const [metric] = useMetrics();
  if (!metric) return null;
  const value = (way: Schemas["Shortcut"]) => figure(way.per_sample ?? way.pooled, metric) ?? 0;
  const values = shortcuts.map(value);
  const full = metric.is_share ? 1 : Math.max(...values);
  const unit = shortcuts[0]?.per_sample ? "sample" : "row";
  return (
    <TableSection
      title="Leakage check"
      description={
        shortcuts.length > 1
          ? `The same model, validated without shortcuts and with each that could leak, by ${unit}. A shortcut's figure does not tell how new samples will fare.`
          : "No folds or selection could leak here, so there was no shortcut to try."
      }
      rows={shortcuts}
      columns={[
        {
          header: "Validation",
          value: ({ label, description }) => `${label}: ${description}`,
          render: (shortcut) => (
            <Stack gap={4} py={4}>
              <Text fw={500}>{shortcut.label}</Text>
              <Hint mt={-4}>{shortcut.description}</Hint>
              <Progress
                aria-label={metric.label}
                value={(100 * value(shortcut)) / full}
                color={shortcut.name === "honest" ? undefined : "gray"}
              />
            </Stack>
          ),
        },
        { header: metric.label, value, format: (each) => formatMetric(metric, each, values) },
      ]}
    />
  );
}

function Folds({ cv }: { cv: Schemas["CrossValidation"] }) {
  const view = useResult();
  const rows = cv.folds.map((fold, index) => {
    const length = (list: "test_rows" | "test_samples") =>
      view.analysis.abridged[`cv.folds.${index}.${list}`] ?? fold[list].length;
    const place = { number: (index % cv.n_folds) + 1, repeat: fold.repeat + 1 };
    return { ...fold, ...place, nRows: length("test_rows"), nSamples: length("test_samples") };
  });
  type Row = (typeof rows)[number];

  const defined = useMetrics().filter((metric) =>
    rows.some((fold) => figure(fold.metrics, metric) !== null),
  );
  const tuned = new Set([
    ...varyingParameters(cv.folds),
    ...varyingParameters(view.result.model.tuning),
  ]);
  const scheme = view.catalog.cv_methods.find(({ name }) => name === cv.method);
  const column = view.result.request.group_column;
  const help = column
    ? `Rows with the same “${column}” are tested together.`
    : (scheme?.help ?? "");
  return (
    <TableSection<Row>
      title="Folds"
      description={`${labelOf(view.catalog.cv_methods, cv.method)}. ${help}${tuned.size > 0 ? " Each fold tuned its own model, on its training samples." : ""}`}
      rows={rows}
      columns={[
        ...(cv.n_repeats > 1 ? [wholeField("Repeat", "repeat")] : []),
        wholeField("Fold", "number"),
        {
          header: "Test samples",
          value: (fold) => listing(fold.test_samples, fold.test_samples.length, fold.nSamples),
          render: (fold) => listing(fold.test_samples, 3, fold.nSamples),
        },
        wholeField("Test rows", "nRows"),
        wholeField("Training rows", "n_train"),
        ...defined.map((metric) => ({
          ...metricColumn(metric, (fold: Row) => fold.metrics),
          help: metric.help,
        })),
        ...[...tuned].map((name) => ({
          header: parameterLabel(view, name),
          value: ({ params }: Row) =>
            name === "method" ? labelOf(view.catalog.methods, String(params.method)) : params[name],
          format: formatParameter,
        })),
      ]}
    />
  );
}
