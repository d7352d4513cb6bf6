import { Checkbox, SimpleGrid } from "@mantine/core";

import { UNIT_NAMES } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { count, TITLES } from "@/lib/format";

import type { Draft } from "./draft";
import { CatalogSelect, Field, TypedNumber } from "./fields";
import { useForm } from "./form";
import { TunableField } from "./TunableField";

type FeatureSelection = NonNullable<Draft["feature_selection"]>;

const KEPT: Omit<Schemas["Setting"], "label"> = {
  name: "k",
  help: "Tuning tries each number on the training samples only.",
  kind: "integer",
  tunable: true,
  choices: [],
  minimum: null,
  maximum: null,
  default: null,
};

/** Shown only where some sensor has several features. */
function WholeSensors(props: { label: string; checked: boolean; onChange: (on: boolean) => void }) {
  const sensors = useForm().check?.n_sensors;
  if (!sensors) return null;
  return (
    <Checkbox
      label={props.label}
      description={`The channels and times of each of the ${count(sensors, "sensor")} stay or go together.`}
      checked={props.checked}
      onChange={(event) => props.onChange(event.target.checked)}
    />
  );
}

export function FeatureSelectionFields() {
  const { catalog, draft, resolved, check, change, errors, errorAt } = useForm();
  const selection = draft.feature_selection;
  const set = (changes: FeatureSelection) =>
    change({ feature_selection: { ...selection, ...changes } });
  const method = selection?.method ?? resolved?.feature_selection?.method;
  const unit = check?.selection_unit ?? "feature";
  const error = errors.find(
    ({ field }) => field?.startsWith("feature_selection") && !/\.(k|n_intervals)/.test(field),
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
        <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm" pl={32}>
          <Field name="feature_selection.method">
            <CatalogSelect
              choices={catalog.selection_methods}
              label={TITLES["feature_selection.method"]}
              value={method}
              onChange={(chosen) => set({ method: chosen, n_intervals: undefined })}
            />
          </Field>
          <TunableField
            name="feature_selection.k"
            setting={{ ...KEPT, label: `${UNIT_NAMES[unit]}s to keep` }}
            value={selection.k}
            resolved={resolved?.feature_selection?.k}
            onChange={(k) => set({ k: k as FeatureSelection["k"] })}
          />
          {(unit === "interval" || selection.n_intervals != null) && (
            <Field name="feature_selection.n_intervals">
              <TypedNumber
                label={TITLES.n_intervals}
                description="This many intervals of about equal size. None spans a gap."
                placeholder={String(check?.n_selectable ?? "")}
                whole

                value={selection.n_intervals ?? ""}
                error={errorAt("feature_selection.n_intervals")}
                onChange={(n_intervals) => set({ n_intervals })}
              />
            </Field>
          )}
          <WholeSensors
            label="Keep whole sensors"
            checked={selection.by_sensor ?? false}
            onChange={(by_sensor) => set({ by_sensor })}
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

export function FeatureCurveFields() {
  const { catalog, draft, method, resolved, change, errorAt } = useForm();
  if (method?.searches && !draft.feature_curve) return null;
  const own = typeof draft.feature_curve === "object" ? draft.feature_curve : undefined;
  const filled = typeof resolved?.feature_curve === "object" ? resolved.feature_curve : undefined;
  return (
    <>
      <Field name="feature_curve">
        <Checkbox
          label={TITLES.feature_curve}
          description="Also cross-validate with the best 1, 2, 3, 5 … features, to see how few will do."
          checked={Boolean(draft.feature_curve)}
          error={errorAt("feature_curve")}
          onChange={(event) => change({ feature_curve: event.target.checked && {} })}
        />
      </Field>
      {own && (
        <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm" pl={32}>
          <CatalogSelect
            choices={catalog.selection_methods}
            label="The curve selects by"
            value={own.method ?? filled?.method ?? undefined}
            onChange={(method) => change({ feature_curve: { ...own, method } })}
          />
          <WholeSensors
            label="Count whole sensors"
            checked={own.by_sensor ?? filled?.by_sensor ?? false}
            onChange={(by_sensor) => change({ feature_curve: { ...own, by_sensor } })}
          />
        </SimpleGrid>
      )}
    </>
  );
}
