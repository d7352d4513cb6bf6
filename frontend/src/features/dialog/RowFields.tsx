import { Group, Text } from "@mantine/core";

import { Choice } from "@/components/inputs";
import { PageLink, Prose, TextButton } from "@/components/kit";
import { Notices } from "@/components/Notices";
import { useExperimentContext } from "@/lib/experiment";
import { count, formatInteger, listing } from "@/lib/format";
import { describeLoss, useSelections } from "@/lib/selections";

import { Field, FieldError } from "./fields";
import { useForm } from "./form";
import type { RowSource } from "./useDraft";

export function Rows() {
  const { experiment, owner, draft, rows, errorAt } = useForm();
  const table = useExperimentContext();
  const saved = useSelections(experiment.id).data?.items ?? [];
  const { found, ticked } = rows;
  const option = (source: RowSource, label: string) => ({ value: JSON.stringify(source), label });
  const options = [
    option("all", "All rows"),
    ...(draft.rows ? [option("own", "The rows of that analysis")] : []),
    ...(ticked?.rows.length || ticked?.n_gone ? [option("ticked", "Ticked in the table")] : []),
    ...saved.map(({ id, name }) => option({ selection: id }, name)),
    ...(rows.error ? [option(owner.choices.rows, "Choose the rows")] : []),
  ];
  const source = JSON.stringify(owner.choices.rows);
  const total = formatInteger(experiment.n_rows);
  const error = rows.error?.message ?? errorAt("rows");

  function chooseInTable() {
    // The table starts from the rows in use, unless that would cost the user other ticks.
    const isSameTable = experiment.revision_id === table.experiment.revision_id;
    if (found && isSameTable && table.selectedRows.length === 0) table.selectRows(found.rows);
    owner.update({ rows: "ticked" });
  }
  return (
    <Field name="rows">
      <Group gap="xs">
        <Text>
          {found
            ? `Selected rows: ${formatInteger(found.rows.length)} of ${total}.`
            : `Selected rows: ${rows.isKnown ? `all ${total}.` : "…"}`}
        </Text>
        {options.length > 1 && (
          <Choice
            maw={240}
            aria-label="Rows to use"
            data={options}
            value={options.some(({ value }) => value === source) ? source : '"all"'}
            onChange={(value) => owner.update({ rows: JSON.parse(value) as RowSource })}
          />
        )}
        <PageLink
          to={`/experiments/${experiment.id}`}
          state={{ fromDialog: true }}
          onClick={chooseInTable}
        >
          Choose rows in the table
        </PageLink>
      </Group>
      {found && found.n_gone > 0 && (
        <Notices size="xs" notices={[{ level: "warning", message: describeLoss(found) }]} />
      )}
      <FieldError message={error} />
    </Field>
  );
}

export function Exclusions() {
  const { request, check, change, errorAt } = useForm();
  const exclusions = request?.exclusions ?? [];
  if (exclusions.length === 0) return null;
  const reasons = [...new Set(exclusions.flatMap(({ reason }) => reason || []))];
  const samples = check?.excluded_samples ?? [];
  return (
    <Field name="exclusions">
      <Group gap="xs">
        <Prose>
          {count(exclusions.length, "row")} excluded
          {reasons.length > 0 && ` (${listing(reasons, 3)})`}
          {samples.length > 0 && `, of ${listing(samples)}`}
        </Prose>
        <TextButton onClick={() => change({ exclusions: undefined })}>Restore</TextButton>
      </Group>
      <FieldError message={errorAt("exclusions")} />
    </Field>
  );
}
