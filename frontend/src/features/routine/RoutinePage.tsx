import { Alert, MultiSelect, Stack } from "@mantine/core";
import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation, useSearchParams } from "react-router";

import { DropZone } from "@/components/DropZone";
import { PageLink } from "@/components/kit";
import { Page } from "@/components/Page";
import { Empty, Loaded } from "@/components/States";
import { api, unwrap } from "@/lib/client";
import { useKept } from "@/lib/kept";
import { type Model, type ModelSummary, useModels } from "@/lib/models";

import { Measuring, type Outcome } from "./Measuring";
import { ReportView } from "./ReportView";
import { Brief } from "./Verdict";
import classes from "./Routine.module.css";

/** In the address, `model` follows a model to its latest version, and `version` holds to one. */
export function RoutinePage() {
  const models = useModels();
  return (
    <Page title="Routine measurements" width={1200}>
      <Loaded query={models}>
        {({ items }) =>
          items.length > 0 ? (
            <Routine offered={items} />
          ) : (
            <Empty
              title="No models yet"
              hint="Ask a model's owner to share it with you, or release one from an analysis."
            />
          )
        }
      </Loaded>
    </Page>
  );
}

function Routine({ offered }: { offered: ModelSummary[] }) {
  const [params, setParams] = useSearchParams();
  const { kept, keep } = useKept<string[]>("routine models");
  const [drop, setDrop] = useState<{ files: File[]; models: Model[] }>();
  // They belong with the results in the address, over a reload and the back button.
  const refusals = (useLocation().state as Partial<Outcome> | null)?.refusals ?? [];
  const inAddress = ["model", "version"].flatMap((key) =>
    params.getAll(key).map((id) => `${key} ${id}`),
  );
  const usual = offered.length === 1 ? offered.map(({ id }) => `model ${id}`) : (kept ?? []);
  const choices = params.size > 0 ? inAddress : usual;
  const runs = params.getAll("prediction");

  const queries = useQueries({
    queries: choices.map((choice) => ({
      queryKey: ["model", "chosen", choice],
      queryFn: () => resolve(choice),
      staleTime: 0,
      refetchOnWindowFocus: true,
    })),
  });
  const chosen = [...new Map(queries.flatMap(({ data }) => (data ? [[data.id, data]] : [])))].map(
    ([, model]) => model,
  );
  const isWaiting = queries.some((query) => query.isPending);
  const isLost = params.size > 0 && queries.some((query) => query.error);
  const known = choices.flatMap((value, index) => {
    const model = queries[index]?.data;
    return model ? [{ value, label: describe(model) }] : [];
  });
  const others = offered
    .filter(({ id }) => !chosen.some((model) => model.id === id))
    .map((model) => ({ value: `model ${model.id}`, label: describe(model) }));

  function go(next: string[], outcome?: Outcome) {
    const pairs = next.map((choice) => choice.split(" "));
    keep(next);
    const results = outcome?.predictions.map((id) => ["prediction", id]) ?? [];
    setParams([...pairs, ...results] as [string, string][], { replace: !outcome, state: outcome });
  }

  async function start(files: File[]) {
    // A page may stay open for weeks, over new versions.
    const fresh = await Promise.all(queries.map((query) => query.refetch()));
    const models = new Map(fresh.flatMap(({ data }) => (data ? [[data.id, data]] : [])));
    setDrop({ files, models: [...models.values()] });
  }

  function finish(outcome: Outcome) {
    setDrop(undefined);
    go(choices, outcome);
  }

  return (
    <>
      <Stack gap="sm" className={classes.screenOnly}>
        <MultiSelect
          label="Models"
          size="md"
          searchable
          hidePickedOptions
          placeholder={chosen.length > 0 ? "Add another" : "Choose one or several"}
          disabled={drop !== undefined}
          data={[...known, ...others.filter(({ value }) => !choices.includes(value))]}
          value={known.map(({ value }) => value)}
          onChange={(next) => go(next)}
        />
        {isLost && (
          <Alert color="yellow" p="sm">
            A model in this address has been deleted, or is not shared with you. Choose it again.
          </Alert>
        )}
        {chosen
          .filter((model) => model.drift.length > 0)
          .map((model) => (
            <Alert key={model.id} color="red" p="sm" title={`${model.name} has drifted`}>
              {model.drift.join(" ")}{" "}
              {model.can_edit ? (
                <PageLink to={`/models/${model.id}/log`} inherit underline="always">
                  See its log
                </PageLink>
              ) : (
                `Ask ${model.owner}.`
              )}
            </Alert>
          ))}
        {drop ? (
          <Measuring {...drop} onEnd={finish} onCancel={() => setDrop(undefined)} />
        ) : (
          chosen.length > 0 &&
          !isWaiting && (
            <DropZone
              title="Drop the instrument's files, a folder or a zip here"
              hint="Just as the instrument wrote them. Each sample gets a line."
              onFiles={(files) => void start(files)}
            />
          )
        )}
      </Stack>
      {!drop &&
        refusals.map(({ name, cause }, index) => (
          <Alert key={index} color="red" p="sm" title={`No answers from ${name}`}>
            <Brief text={cause} />
          </Alert>
        ))}
      {!drop && runs.length > 0 && (
        <ReportView
          key={runs.join()}
          predictions={runs}
          unanswered={refusals.map(({ id }) => id)}
          own={chosen}
        />
      )}
    </>
  );
}

function describe({ name, version, can_edit, owner }: ModelSummary) {
  return `${name}, version ${version}${can_edit ? "" : ` (${owner})`}`;
}

async function resolve(choice: string): Promise<Model> {
  const [kind, id = ""] = choice.split(" ");
  const read = (model_id: string) =>
    unwrap(api.GET("/api/models/{model_id}", { params: { path: { model_id } } }));
  const model = await read(id);
  const newest = model.versions[0]?.id ?? id;
  return kind === "model" && newest !== id ? read(newest) : model;
}
