import { MultiSelect, SimpleGrid, TagsInput } from "@mantine/core";

import { Hint, TextButton } from "@/components/kit";
import { Section } from "@/components/Page";
import { formatInteger, formatPercent, TITLES } from "@/lib/format";

import { schemeChanges } from "./draft";
import { ChoiceField, ColumnField, Folded, IntegerField, SelectField, SwitchField } from "./fields";
import { useForm } from "./form";
import { FeatureCurveFields } from "./SelectionFields";

const PERMUTATIONS_ON_OFFER = [0, 99, 199, 499, 999, 4_999, 9_999];
const FRACTIONS_ON_OFFER = [0.1, 0.2, 0.25, 0.3, 0.4, 0.5];

/** The usual values, and the present one if it came from elsewhere. */
function offer(usual: number[], present: number | null | undefined): number[] {
  return [...new Set([...usual, present ?? []].flat())].sort((a, b) => a - b);
}

export function ValidationSection() {
  const { experiment, catalog, draft, resolved, check, change } = useForm();
  const find = (wanted?: string | null) => catalog.cv_methods.find(({ name }) => name === wanted);
  const scheme = find(draft.cv_method ?? resolved?.cv_method);
  const fixedFolds = scheme?.takes_folds === false && draft.cv_folds == null;
  const validates = scheme?.validates || !fixedFolds;
  const rare = [draft.group_column, draft.holdout, draft.leakage_check, draft.feature_curve];
  return (
    <Section title="Cross-Validation">
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
        <ChoiceField
          name="cv_method"
          choices={catalog.cv_methods}
          onChange={(chosen) => change(schemeChanges(find(chosen)))}
        />
        <IntegerField
          name="cv_folds"
          help="Each fold is tested once, by a model trained without it."
          placeholder={fixedFolds && validates ? formatInteger(check?.n_folds) : undefined}
          disabled={fixedFolds}
          resettable
        />
        {scheme?.takes_order && (
          <>
            <ColumnField
              name="order_column"
              label="Order column"
              none="The order of the table"
              help="The date or number that says which rows came first."
            />
            <SimpleGrid cols={{ base: 1, xs: 2 }}>
              <IntegerField
                name="window"
                placeholder="All earlier"
                help="Latest time points to train on."
              />
              <IntegerField name="gap" help="Time points skipped before the test." />
            </SimpleGrid>
          </>
        )}
        {validates && <Permutations />}
      </SimpleGrid>
      <Folded
        title="More options"
        summary="Group column, repeats, hold-out set, leakage check, feature curve"
        fields={[
          "group_column",
          "cv_repeats",
          "holdout",
          "random_state",
          "leakage_check",
          "feature_curve",
        ]}
        inUse={rare.some(Boolean) || (draft.cv_repeats ?? 1) > 1}
      >
        <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
          <ColumnField
            name="group_column"
            label="Group column"
            none={experiment.sample_column ? `The sample (${experiment.sample_column})` : "None"}
            help="Rows that share its value stay in one fold: a plate, day or batch."
          />
          <SimpleGrid cols={{ base: 1, xs: 2 }}>
            <IntegerField
              name="cv_repeats"
              help="Each draws new folds."
              disabled={scheme?.takes_repeats === false && draft.cv_repeats == null}
            />
            <IntegerField name="random_state" help="Fixes every draw." />
          </SimpleGrid>
          <Holdout />
        </SimpleGrid>
        {validates && (
          <>
            <SwitchField
              name="leakage_check"
              help="Also run the common shortcuts, to see how much each would flatter this model."
            />
            <FeatureCurveFields />
          </>
        )}
      </Folded>
    </Section>
  );
}

function Permutations() {
  const { draft, resolved, check, change } = useForm();

  // What the server suggests follows the method, so it must not look like a number that was chosen.
  const suggested =
    draft.n_permutations == null && check?.n_models ? resolved?.n_permutations : null;
  const describe = (n: number) => (n === 0 ? "Off" : `${formatInteger(n)} permutations`);
  const numbers = offer(PERMUTATIONS_ON_OFFER, draft.n_permutations);
  const automatic =
    suggested == null ? "Automatic" : `Automatic: ${describe(suggested).toLowerCase()}`;
  return (
    <SelectField
      name="n_permutations"
      label="Permutation test"
      help="Repeats everything with shuffled labels, to tell the result from chance."
      data={[
        { value: "", label: automatic },
        ...numbers.map((n) => ({ value: `${n}`, label: describe(n) })),
      ]}
      value={draft.n_permutations ?? ""}
      onChange={(n) => change({ n_permutations: n ? Number(n) : undefined })}
    />
  );
}

function Holdout() {
  const { experiment, draft, change, errorAt } = useForm();
  const { fraction, column: name, values = [], samples = [], rows = [] } = draft.holdout ?? {};
  const columns = experiment.columns.filter(({ role }) => role !== "feature");
  const column = columns.find((each) => each.name === name);
  const option = (of: object | null, label: string) => ({ value: JSON.stringify(of), label });
  const options = [
    option(null, "None"),
    ...offer(FRACTIONS_ON_OFFER, fraction).map((share) =>
      option({ fraction: share }, `${formatPercent(share)} of the samples`),
    ),
    ...columns.map((each) => option({ column: each.name }, `Chosen values of ${each.name}`)),
  ];
  // A column with more values than the server lists also takes typed ones.
  const Values = column && column.values.length < column.n_distinct ? TagsInput : MultiSelect;
  return (
    <>
      <SelectField
        name="holdout"
        label={TITLES.holdout}
        help="Set aside before cross-validation and tuning, and scored once."
        data={options}
        value={JSON.stringify(name ? { column: name } : fraction ? { fraction } : null)}
        error={column ? undefined : errorAt("holdout")}
        onChange={(text) => change({ holdout: JSON.parse(text) as typeof draft.holdout })}
      />
      {samples.length + rows.length > 0 && (
        <Hint style={{ alignSelf: "center" }}>
          The same samples as before, so that none moves between test and training.{" "}
          <TextButton inherit underline="always" onClick={() => change({ holdout: { fraction } })}>
            Draw a new set
          </TextButton>{" "}
          from the random seed.
        </Hint>
      )}
      {column && (
        <Values
          label={TITLES["holdout.values"]}
          {...(Values === MultiSelect && { searchable: true })}
          data={column.values.map(({ value }) => value)}
          value={values}
          error={errorAt("holdout")}
          onChange={(chosen) => change({ holdout: { column: column.name, values: chosen } })}
        />
      )}
    </>
  );
}
