import { Group, Input, SimpleGrid, Stack, Text } from "@mantine/core";

import { Notes } from "@/components/importer/Notes";
import { PageLink, TextButton } from "@/components/kit";
import { Section } from "@/components/Page";
import { RecipeEditor } from "@/components/recipe/RecipeEditor";
import { labelOf } from "@/lib/analysis";

import { Features } from "./FeatureFields";
import { FeatureSelectionFields } from "./SelectionFields";
import { ChoiceField, Field, FieldError, Folded, SwitchField } from "./fields";
import { useForm } from "./form";
import { QualityFields } from "./QualityFields";
import { Exclusions, Rows } from "./RowFields";

const VARYING = {
  name: "",
  label: "Varies by recipe",
  help: "The search chooses it, with the rest of the recipe.",
  settings: [],
};

export function DataSection() {
  const { catalog, method, draft, resolved, errors, change } = useForm();
  const steps = draft.preprocessing ?? [];
  const picksSignal = Boolean(method?.analyte_help);
  const isScaled = method?.is_scaled !== false;
  // A search takes no selection, but one that was chosen earlier must stay there to be removed.
  const canSelect = method?.searches ? !!draft.feature_selection : method?.task !== "exploration";
  const recipe = [
    ...(resolved?.preprocessing ?? steps).map(({ step }) => labelOf(catalog.steps, step)),
    method?.searches && !draft.scaling
      ? VARYING.label
      : isScaled && labelOf(catalog.scalings, resolved?.scaling ?? null),
  ];
  return (
    <Section title="Data">
      <ImportDoubts />
      <Rows />
      <Exclusions />
      <Replicates />
      <SwitchField
        name="average_replicates"
        help="Each sample becomes one row: the mean of its replicates."
      />
      {canSelect && <FeatureSelectionFields />}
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
          <SimpleGrid cols={{ base: 1, xs: 2 }}>
            <ChoiceField
              name="scaling"
              choices={method?.searches ? [VARYING, ...catalog.scalings] : catalog.scalings}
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
        <TextButton onClick={() => change({ group_replicates: null })}>
          Look for replicates again
        </TextButton>
      </Group>
      <FieldError message={errorAt("group_replicates")} />
    </div>
  );
}

/** Questions that were passed over at import, such as which rows are replicates, bear on the folds. */
function ImportDoubts() {
  const { id, notes, can_edit } = useForm().experiment;
  // The server asks about replicates afresh for the chosen label, as advice.
  const open = notes.filter(
    ({ level, code, fixes }) =>
      level === "warning" && fixes.length > 0 && code !== "replicates_possible",
  );
  if (open.length === 0) return null;
  return (
    <Stack gap={4} align="start">
      <Notes notes={open} />
      {can_edit && (
        <PageLink to={`/experiments/${id}/settings`} ml={26}>
          Settle this in the import settings
        </PageLink>
      )}
    </Stack>
  );
}
