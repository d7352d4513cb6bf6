import { Alert, Anchor, Box, Button, Grid, Group, Stack } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { Play } from "lucide-react";
import { useNavigate } from "react-router";

import { CompareButton } from "@/components/CompareButton";
import { ErrorMessage } from "@/components/States";
import { startAnalysis } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { useAction } from "@/lib/useAction";

import { DataSection } from "./DataSection";
import { type Draft, toRequest, withChanges } from "./draft";
import { FormContext } from "./form";
import { ModelSection } from "./ModelSection";
import { PlanPanel } from "./PlanPanel";
import { useCheck } from "./useCheck";
import { ValidationSection } from "./ValidationSection";

interface Props {
  experiment: Schemas["ExperimentDetail"];
  catalog: Schemas["Catalog"];
  selectedRows: number[];
  initial: Draft;
  /** Names the unfinished choices while the user visits other pages. */
  draftKey: string;
}

export function AnalysisDialog({ experiment, catalog, selectedRows, initial, draftKey }: Props) {
  const navigate = useNavigate();
  const [stored, store] = useSessionStorage<Draft | null>({
    key: draftKey,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  const draft = stored ?? initial;
  const findMethod = (wanted?: string) => catalog.methods.find(({ name }) => name === wanted);
  const request = toRequest(draft, findMethod(draft.method), selectedRows);
  const table = { experiment_id: experiment.id, revision_id: experiment.revision_id };
  const { check, errors, query, judge, isCurrent } = useCheck(table, request);
  const method = findMethod(draft.method ?? check?.request.method);
  const canRun = experiment.can_edit && request && !(isCurrent && errors.length > 0);

  const run = useAction({
    meta: { showsError: true },
    // Judged afresh, since the last keystroke may be newer than the verdict on show.
    async mutationFn(chosen: NonNullable<typeof request>) {
      const { request, check, errors } = await judge(chosen);
      if (!check || errors.length > 0) return;
      const { id } = await startAnalysis(table, { ...request, method: check.request.method });
      await navigate(`/analyses/${id}`);
      store(null);
    },
  });

  function change(changes: Draft) {
    const newMethod = changes.method !== undefined && changes.method !== draft.method;
    // A reopened request holds the suggestion that the dialog filled in, which was no choice.
    const suggested = !stored && draft.n_permutations === check?.suggested_permutations;
    const lapsed = {
      ...(newMethod && { params: null }),
      // Parameters belong to one method, which then no longer follows the label.
      ...(changes.params && { method: method?.name }),
      ...(suggested && { n_permutations: null }),
    };
    store(withChanges(draft, { ...lapsed, ...changes }));
    run.reset();
  }

  return (
    <FormContext
      value={{ experiment, catalog, method, draft, selectedRows, change, check, errors }}
    >
      <Box
        component="form"
        aria-label="New analysis"
        aria-busy={request && !isCurrent && !query.isError}
        noValidate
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
            <PlanPanel>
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
                  <CompareButton table={table} request={canRun ? request : undefined} mr="auto" />
                )}
                {stored && (
                  <Anchor component="button" type="button" onClick={() => store(null)}>
                    Discard changes
                  </Anchor>
                )}
              </Group>
            </PlanPanel>
          </Grid.Col>
        </Grid>
      </Box>
    </FormContext>
  );
}
