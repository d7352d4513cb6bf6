import { NativeSelect, SimpleGrid } from "@mantine/core";

import { Tick } from "@/components/inputs";
import { TITLES } from "@/lib/format";

import type { Draft } from "./draft";
import { Field, FieldError, Folded, TypedNumber } from "./fields";
import { useForm } from "./form";

type Asked = NonNullable<Draft["quality_control"]>;

const FILTERS = [
  { name: "max_rsd", label: TITLES.max_rsd, usual: "30%", factor: 100 },
  { name: "max_missing", label: TITLES.max_missing, usual: "30%", factor: 100 },
  { name: "min_blank_ratio", label: TITLES.min_blank_ratio, usual: "3", factor: 1 },
] as const;

/** Shown only for a table that has QC injections. */
export function QualityFields() {
  const { experiment, draft, resolved, check, change, errors } = useForm();
  const asked = draft.quality_control;
  if (!asked && !check?.n_controls) return null;

  function set(changes: Asked) {
    const given = Object.entries({ ...asked, ...changes }).filter(([, value]) => value != null);
    change({ quality_control: given.length > 0 ? Object.fromEntries(given) : null });
  }
  const errorAt = (name: string) => errors.find(({ field }) => field === name)?.message;
  // A rerun brings null for a column that the server found.
  const used = {
    order_column: asked?.order_column ?? resolved?.quality_control?.order_column,
    batch_column: asked?.batch_column ?? resolved?.quality_control?.batch_column,
  };
  const columns = experiment.columns
    .filter(
      ({ role, name }) =>
        role !== "feature" ||
        experiment.columns.length < 500 ||
        [used.order_column, used.batch_column].includes(name),
    )
    .map(({ name }) => name);
  return (
    <Folded
      title="Quality control"
      summary={asked ? undefined : "Drift correction and filters, from the QC injections"}
      fields={["quality_control"]}
      inUse={Boolean(asked)}
    >
      <Field name="quality_control">
        <Tick
          size="sm"
          label="Correct drift"
          description="Evens out each feature along the run, and between batches, by the QCs."
          checked={asked?.correct_drift ?? false}
          onChange={(on) =>
            set({ correct_drift: on || undefined, order_column: null, batch_column: null })
          }
        />
        {asked?.correct_drift && (
          <SimpleGrid cols={{ base: 1, xs: 2 }} pl={32}>
            <NativeSelect
              label="Injection order"
              data={[{ value: "", label: "Choose a column", disabled: true }, ...columns]}
              value={used.order_column ?? ""}
              error={errorAt("quality_control.order_column")}
              onChange={({ target }) => set({ order_column: target.value })}
            />
            <NativeSelect
              label="Batch"
              data={[{ value: "", label: "One batch" }, ...columns]}
              value={typeof used.batch_column === "string" ? used.batch_column : ""}
              error={errorAt("quality_control.batch_column")}
              onChange={({ target }) => set({ batch_column: target.value !== "" && target.value })}
            />
          </SimpleGrid>
        )}
        <SimpleGrid cols={{ base: 1, xs: 3 }} my={6}>
          {FILTERS.map(({ name, label, usual, factor }) => {
            const value = asked?.[name];
            return (
              <TypedNumber
                key={name}
                label={label}
                description={`Often ${usual}.`}
                placeholder="No filter"
                suffix={factor === 100 ? "%" : undefined}

                value={value == null ? "" : Number((value * factor).toPrecision(10))}
                error={errorAt(`quality_control.${name}`)}
                onChange={(typed) => set({ [name]: typed && typed / factor })}
              />
            );
          })}
        </SimpleGrid>
        <FieldError message={errorAt("quality_control")} />
      </Field>
    </Folded>
  );
}
