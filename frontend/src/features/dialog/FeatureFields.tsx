import { Checkbox, Group, Input, MultiSelect, NativeSelect, SimpleGrid } from "@mantine/core";
import { useMemo, useState } from "react";

import type { Schemas } from "@/lib/client";
import { count } from "@/lib/format";

import type { Draft } from "./draft";
import { Field, HELP_BELOW } from "./fields";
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

/** The features in use, listed by those kept or by those left out, whichever the user prefers. */
export function Features() {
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

export function FeatureSelectionFields() {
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
