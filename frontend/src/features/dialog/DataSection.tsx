import {
  Anchor,
  Checkbox,
  Group,
  Input,
  MultiSelect,
  NativeSelect,
  SimpleGrid,
  Text,
} from "@mantine/core";
import { useMemo, useState } from "react";
import { Link } from "react-router";

import { Section } from "@/components/Page";
import { RecipeEditor } from "@/components/recipe/RecipeEditor";
import { labelOf } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { count, formatInteger, listing } from "@/lib/format";

import type { Draft } from "./draft";
import { ChoiceField, Field, Folded, HELP_BELOW, SwitchField } from "./fields";
import { useForm } from "./form";
import { TunableField } from "./TunableField";

type FeatureSelection = NonNullable<Draft["feature_selection"]>;

const FEATURES_KEPT: Schemas["Setting"] = {
  name: "k",
  label: "Features to keep",
  help: "Tuning tries each number on the training samples only.",
  kind: "integer",
  tunable: true,
  choices: [],
  minimum: null,
  maximum: null,
  default: null,
};

export function DataSection() {
  const { catalog, method, draft, resolved, errors, change } = useForm();
  const steps = draft.preprocessing ?? [];
  const recipe = [
    ...(resolved?.preprocessing ?? steps).map(({ step }) => labelOf(catalog.steps, step)),
    labelOf(catalog.scalings, resolved?.scaling ?? null),
  ];
  return (
    <Section title="Data">
      <Rows />
      <SwitchField
        name="average_replicates"
        label="Average technical replicates"
        help="Each sample becomes one row: the mean of its replicates."
      />
      {method?.task !== "exploration" && <FeatureSelectionFields />}
      <Folded
        title="Preprocessing"
        summary={recipe.filter(Boolean).join(" → ")}
        fields={["preprocessing", "scaling", "features"]}
        inUse={steps.length > 0 || Boolean(draft.scaling ?? draft.features)}
      >
        <Features />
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
        <SimpleGrid cols={2}>
          <ChoiceField
            name="scaling"
            label="Scaling"
            choices={catalog.scalings}
            onChange={(scaling) => change({ scaling })}
          />
        </SimpleGrid>
      </Folded>
    </Section>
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

/** The features in use, listed by those kept or by those left out, whichever the user prefers. */
function Features() {
  const { experiment, draft, change, errorAt } = useForm();
  const all = useMemo(
    () => experiment.columns.filter(({ role }) => role === "feature").map(({ name }) => name),
    [experiment],
  );
  const [keeps, setKeeps] = useState(2 * (draft.features ?? all).length < all.length);
  const others = (names: string[]) => {
    const named = new Set(names);
    return all.filter((name) => !named.has(name));
  };
  return (
    <Field name="features">
      <Input.Label labelElement="div">Features</Input.Label>
      <Group gap={6} align="start" wrap="nowrap">
        {" "}
        <NativeSelect
          aria-label="How to list the features"
          flex="none"
          data={["All except", "Only"]}
          value={keeps ? "Only" : "All except"}
          onChange={(event) => {
            setKeeps(event.target.value === "Only");
            change({ features: null });
          }}
        />
        <MultiSelect
          aria-label={keeps ? "Features to use" : "Features to leave out"}
          placeholder={draft.features ? undefined : `Search ${count(all.length, "feature")}`}
          flex={1}

          searchable
          limit={100}
          data={all}
          value={draft.features ? (keeps ? draft.features : others(draft.features)) : []}
          error={errorAt("features")}
          onChange={(names) =>
            change({ features: names.length === 0 ? null : keeps ? names : others(names) })
          }
        />
      </Group>
    </Field>
  );
}

function FeatureSelectionFields() {
  const { catalog, draft, resolved, change, errors } = useForm();
  const selection = draft.feature_selection;
  const set = (changes: FeatureSelection) =>
    change({ feature_selection: { ...selection, ...changes } });
  const ranking = selection?.method ?? resolved?.feature_selection?.method;
  const error = errors.find(
    ({ field }) => field?.startsWith("feature_selection") && !field.includes(".k"),
  );
  return (
    <>
      <Checkbox
        label="Enable Feature Selection"
        description="Keep only the features that say most about the label, chosen anew in each fold."
        checked={Boolean(selection)}
        error={error?.message}
        onChange={(event) => change({ feature_selection: event.target.checked ? {} : null })}
      />
      {selection && (
        <SimpleGrid cols={2} verticalSpacing="sm" pl={32}>
          <Field name="feature_selection.method">
            <NativeSelect
              label="Rank features by"
              description={catalog.selection_methods.find(({ name }) => name === ranking)?.help}
              inputWrapperOrder={HELP_BELOW}
              data={catalog.selection_methods.map(({ name, label }) => ({ value: name, label }))}
              value={ranking}
              onChange={(event) => set({ method: event.target.value as typeof ranking })}
            />
          </Field>
          <TunableField
            name="feature_selection.k"
            setting={FEATURES_KEPT}
            value={selection.k}
            resolved={resolved?.feature_selection?.k}
            onChange={(k) => set({ k: k as FeatureSelection["k"] })}
          />
          <Field name="feature_selection.scope">
            <Checkbox
              label="Select once, on all rows"
              description="The test samples then help to choose, so the result is optimistic."
              checked={selection.scope === "all_rows"}
              onChange={(event) => set({ scope: event.target.checked ? "all_rows" : undefined })}
            />
          </Field>
        </SimpleGrid>
      )}
    </>
  );
}
