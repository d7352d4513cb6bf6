import { Alert, Box, Button, Grid, Group, Stack } from "@mantine/core";
import { Play } from "lucide-react";
import { useNavigate } from "react-router";

import { CompareButton } from "@/components/CompareButton";
import { TextField } from "@/components/inputs";
import { TextButton } from "@/components/kit";
import { ErrorMessage } from "@/components/States";
import { startAnalysis } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { useShownAction } from "@/lib/useAction";

import { DataSection } from "./DataSection";
import { type Draft, toRequest } from "./draft";
import { FormContext, useForm } from "./form";
import { ModelSection } from "./ModelSection";
import { PlanPanel } from "./PlanPanel";
import { useCheck } from "./useCheck";
import type { DraftOwner } from "./useDraft";
import { useRows } from "./useRows";
import { ValidationSection } from "./ValidationSection";

interface Props {
  experiment: Schemas["ExperimentDetail"];
  catalog: Schemas["Catalog"];
  owner: DraftOwner;
  /** It repeats an analysis that the user has named. */
  isNamed?: boolean;
}

export function AnalysisDialog({ experiment, catalog, owner, isNamed }: Props) {
  const navigate = useNavigate();
  const { request: draft, name } = owner.choices;
  const rows = useRows(experiment, owner.choices);
  const findMethod = (wanted?: string) => catalog.methods.find(({ name }) => name === wanted);
  const named = catalog.cv_methods.find(({ name }) => name === draft.cv_method);
  const validates = named?.validates !== false || draft.cv_folds != null;
  const request = rows.isKnown
    ? toRequest(draft, findMethod(draft.method), validates, rows.found?.rows)
    : undefined;
  const table = { experiment_id: experiment.id, revision_id: experiment.revision_id };
  const { check, errors, query, judge, isCurrent } = useCheck(table, request);
  const method = findMethod(draft.method ?? check?.request.method);
  const canRun = experiment.can_edit && request && !(isCurrent && errors.length > 0);
  const toCompare = canRun && validates ? request : undefined;

  const run = useShownAction({
    // Judged afresh, since the last keystroke may be newer than the verdict on show.
    async mutationFn(chosen: NonNullable<typeof request>) {
      const address = location.href;
      const { request, check, errors } = await judge(chosen);
      if (!check || errors.length > 0) return;
      const { id } = await startAnalysis(
        table,
        { ...request, method: check.request.method },
        name.trim() || undefined,
      );
      // Back then shows what was run. Through the router, the dialog would first be drawn anew.
      if (location.href === address) history.replaceState(history.state, "", `?from=${id}`);
      await navigate(`/analyses/${id}`);
      owner.forget();
    },
  });

  function change(changes: Draft) {
    // Parameters belong to one method, which then no longer follows the label.
    owner.change({ ...(changes.params && { method: method?.name }), ...changes });
    run.reset();
  }

  return (
    <FormContext
      value={{ experiment, catalog, method, draft, owner, rows, request, change, check, errors }}
    >
      <Box
        component="form"
        aria-label="New analysis"
        aria-busy={rows.isKnown ? request && !isCurrent && !query.isError : !rows.error}
        noValidate
        onKeyDown={(event) => {
          // In a field, Enter picks or confirms a value. Only the button runs the analysis.
          if (event.key === "Enter" && event.target instanceof HTMLInputElement)
            event.preventDefault();
        }}
        onSubmit={(event) => {
          event.preventDefault();
          if (request) run.mutate(request);
        }}
      >
        <Grid gap="sm" align="flex-start">
          <Grid.Col span={{ base: 12, md: 7.5 }}>
            <Stack gap="sm">
              <ModelSection />
              <DataSection />
              {method?.task !== "exploration" && <ValidationSection />}
            </Stack>
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 4.5 }} pos="sticky" top={12}>
            <DraftNotes />
            <PlanPanel>
              {isNamed && (
                <TextField
                  label="Name"
                  placeholder="Automatic"
                  maxLength={200}
                  value={name}
                  onChange={(name) => owner.update({ name })}
                />
              )}
              {query.error && (
                <ErrorMessage error={query.error} onRetry={() => void query.refetch()} />
              )}
              {run.error && <ErrorMessage error={run.error} />}
              {!experiment.can_edit && (
                <Alert role="note" p="xs" color="gray">
                  Only the owner of this experiment can run analyses on it.
                </Alert>
              )}
              <Group justify="space-between" gap="xs">
                <Button
                  type="submit"
                  leftSection={<Play size={15} />}
                  loading={run.isPending}
                  disabled={!canRun}
                >
                  Run analysis
                </Button>
                {method?.task !== "exploration" && (
                  <CompareButton table={table} request={toCompare} mr="auto" />
                )}
                {owner.isEdited && <TextButton onClick={owner.forget}>Discard changes</TextButton>}
              </Group>
            </PlanPanel>
          </Grid.Col>
        </Grid>
      </Box>
    </FormContext>
  );
}

/** Nothing that the user chose goes without a word. */
function DraftNotes() {
  const { owner, method, change } = useForm();
  const { lapsed, request } = owner.choices;
  const exclusions = [...(request.exclusions ?? []), ...(lapsed?.exclusions ?? [])];
  return (
    <>
      {owner.resume && (
        <Alert role="note" color="gray" p="xs" mb="sm">
          You left other changes here unfinished.{" "}
          <TextButton underline="always" onClick={owner.resume}>
            Bring them back
          </TextButton>
        </Alert>
      )}
      {method?.task === "exploration" && request.holdout && (
        <Alert role="note" color="gray" p="xs" mb="sm">
          {method.label} also uses the samples of the hold-out test set. That set is kept for a
          rerun with a method that predicts.
        </Alert>
      )}
      {lapsed && (
        <Alert role="note" color="yellow" p="xs" mb="sm" style={{ overflowWrap: "anywhere" }}>
          {lapsed.message}{" "}
          {lapsed.exclusions && (
            <TextButton underline="always" onClick={() => change({ exclusions })}>
              Exclude them again
            </TextButton>
          )}
        </Alert>
      )}
    </>
  );
}
