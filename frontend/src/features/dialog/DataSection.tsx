import { Anchor, Group, Input, SimpleGrid, Text } from "@mantine/core";
import { Link } from "react-router";

import { Section } from "@/components/Page";
import { RecipeEditor } from "@/components/recipe/RecipeEditor";
import { labelOf } from "@/lib/analysis";
import { count, formatInteger, listing } from "@/lib/format";

import { Features } from "./FeatureFields";
import { FeatureSelectionFields } from "./SelectionFields";
import { ChoiceField, Field, Folded, SwitchField } from "./fields";
import { useForm } from "./form";
import { ImportDoubts } from "./ImportDoubts";
import { QualityFields } from "./QualityFields";

export function DataSection() {
  const { catalog, method, draft, resolved, errors, change } = useForm();
  const steps = draft.preprocessing ?? [];
  const picksSignal = Boolean(method?.analyte_help);
  const isScaled = method?.is_scaled !== false;
  const recipe = [
    ...(resolved?.preprocessing ?? steps).map(({ step }) => labelOf(catalog.steps, step)),
    isScaled && labelOf(catalog.scalings, resolved?.scaling ?? null),
  ];
  return (
    <Section title="Data">
      <ImportDoubts />
      <Rows />
      <Replicates />
      <SwitchField
        name="average_replicates"
        label="Average technical replicates"
        help="Each sample becomes one row: the mean of its replicates."
      />
      {method?.task !== "exploration" && <FeatureSelectionFields />}
      <QualityFields />
      <Folded
        title="Preprocessing"
        summary={recipe.filter(Boolean).join(" → ")}
        fields={["preprocessing", "scaling", ...(picksSignal ? [] : ["features"])]}
        inUse={steps.length > 0 || Boolean(draft.scaling ?? (!picksSignal && draft.features))}
      >
        {!picksSignal && <Features />}
        <Field name="preprocessing">
          <Input.Wrapper
            label="Steps"
            labelElement="div"
            description="Applied in this order, before scaling. What a step learns, it learns from training samples only."
          />
          <RecipeEditor
            choices={catalog.steps}
            value={steps}
            problems={errors}
            onChange={(preprocessing) => change({ preprocessing })}
          />
        </Field>
        {isScaled && (
          <SimpleGrid cols={2}>
            <ChoiceField
              name="scaling"
              label="Scaling"
              choices={catalog.scalings}
              onChange={(scaling) => change({ scaling })}
            />
          </SimpleGrid>
        )}
      </Folded>
    </Section>
  );
}

/** The user's answer about replicates, and the way back from it. */
function Replicates() {
  const { draft, change, errorAt } = useForm();
  const answer = draft.group_replicates;
  if (answer == null || answer === "undecided") return null;
  return (
    <div>
      <Group gap="xs">
        <Text>Samples: {answer ? "grouped as you chose" : "as the table names them"}.</Text>
        <Anchor component="button" type="button" onClick={() => change({ group_replicates: null })}>
          Look for replicates again
        </Anchor>
      </Group>
      {errorAt("group_replicates") && (
        <Input.Error role="alert">{errorAt("group_replicates")}</Input.Error>
      )}
    </div>
  );
}

function Rows() {
  const { experiment, draft, selectedRows, change, errorAt } = useForm();
  const chosen = draft.rows?.length ?? selectedRows.length;
  const exclusions = draft.exclusions ?? [];
  const reasons = [...new Set(exclusions.flatMap(({ reason }) => reason || []))];
  const action = { component: "button", type: "button" } as const;
  return (
    <>
      <Field name="rows">
        <Group gap="xs">
          <Text>
            {chosen > 0
              ? `Selected rows: ${formatInteger(chosen)} of ${formatInteger(experiment.n_rows)}.`
              : `Selected rows: all ${formatInteger(experiment.n_rows)}.`}
          </Text>
          {draft.rows ? (
            <Anchor {...action} onClick={() => change({ rows: null })}>
              {selectedRows.length > 0 ? "Use the rows ticked in the table" : "Use all rows"}
            </Anchor>
          ) : (
            <Anchor component={Link} to={`/experiments/${experiment.id}`}>
              Choose rows in the table
            </Anchor>
          )}
        </Group>
        {errorAt("rows") && <Input.Error role="alert">{errorAt("rows")}</Input.Error>}
      </Field>
      {exclusions.length > 0 && (
        <Field name="exclusions">
          <Group gap="xs">
            <Text style={{ overflowWrap: "anywhere" }}>
              {count(exclusions.length, "row")} excluded
              {reasons.length > 0 && ` (${listing(reasons, 3)})`}
            </Text>
            <Anchor {...action} onClick={() => change({ exclusions: undefined })}>
              Restore
            </Anchor>
          </Group>
          {errorAt("exclusions") && <Input.Error role="alert">{errorAt("exclusions")}</Input.Error>}
        </Field>
      )}
    </>
  );
}
