import { Alert, Button, Group, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { useNavigate } from "react-router";

import { ActionButton, LinkButton, PageLink, PlainButton } from "@/components/kit";
import { Section } from "@/components/Page";
import { ErrorMessage, Loaded } from "@/components/States";
import { startAnalysis, withSettings } from "@/lib/analysis";
import { api, type Schemas, unwrap, useFresh } from "@/lib/client";
import { count, formatNumber, formatPercent } from "@/lib/format";
import { useModel } from "@/lib/models";
import { useShownAction } from "@/lib/useAction";

import { Matched, ReferenceDialog } from "./ReferenceDialog";

function describe({ rmse, bias, share_correct }: Schemas["Figures"]) {
  if (share_correct !== null) return `${formatPercent(share_correct)} correct`;
  return `error ${formatNumber(rmse)}${bias === null ? "" : `, bias ${formatNumber(bias)}`}`;
}

/** How the answers compare with reference values, and the way on to the next version. */
export function Checking() {
  const model = useModel();
  const params = { path: { model_id: model.id } };
  const [isMatching, setMatching] = useState(false);
  const [matched, setMatched] = useState<Schemas["MatchedReferences"]>();
  const performance = useFresh(["log", model.id, "performance"], () =>
    api.GET("/api/models/{model_id}/performance", { params }),
  );
  const grow = useShownAction({
    mutationFn: () => unwrap(api.POST("/api/models/{model_id}/training-samples", { params })),
  });
  return (
    <Section title="Against reference values">
      <Loaded query={performance}>
        {(found) =>
          found.length === 0 ? (
            <Text c="dimmed">
              No answer of version {model.version} has a reference value yet. Type them into the
              log, or add a file.
            </Text>
          ) : (
            found.map(({ analyte, overall, latest, validated, warning }) => (
              <Stack key={analyte} gap="xs">
                {warning && (
                  <Alert color="red" p="sm" title="The model has drifted">
                    {warning} Until that is mended, each of its answers says “Ask”.
                  </Alert>
                )}
                <Text>
                  {analyte && `${analyte}. `}Version {model.version} on {count(overall.n, "sample")}
                  : <b>{describe(overall)}</b>.
                  {latest.n < overall.n && ` On the last ${latest.n}: ${describe(latest)}.`}
                  {validated && ` In validation: ${describe(validated)}.`}
                </Text>
              </Stack>
            ))
          )
        }
      </Loaded>
      <Group gap="xs">
        <PlainButton onClick={() => setMatching(true)}>Add references from a file</PlainButton>
        <ActionButton action={grow}>Add these samples to the training table</ActionButton>
      </Group>
      {matched && <Matched said={matched} />}
      {grow.error && <ErrorMessage error={grow.error} />}
      {grow.data && <Grown table={grow.data} />}
      {isMatching && <ReferenceDialog onDone={setMatched} onClose={() => setMatching(false)} />}
    </Section>
  );
}

function Grown({ table }: { table: Schemas["GrownTable"] }) {
  const { name } = useModel();
  const navigate = useNavigate();
  const rerun = useShownAction({
    mutationFn: () => startAnalysis(table, table.request, name),
    onSuccess: ({ id }) => navigate(`/analyses/${id}`),
  });
  const address = `/experiments/${table.experiment_id}`;
  return (
    <Alert p="sm">
      <Stack gap="xs">
        <Text>
          Added {count(table.n_added, "sample")} to{" "}
          <PageLink to={address} underline="always">
            {table.experiment_name}
          </PageLink>
          {table.n_present > 0 && `, which had ${table.n_present} already`}.{" "}
          {table.remarks.join(" ")} Run the analysis again; if it is good, “Release model” makes it
          the next version of {name}.
        </Text>
        {rerun.error && <ErrorMessage error={rerun.error} />}
        <Group gap="xs">
          <Button loading={rerun.isPending} onClick={() => rerun.mutate()}>
            Run with the same settings
          </Button>
          <LinkButton to={withSettings(`${address}/analyses/new`, table.request)}>
            Change the settings first
          </LinkButton>
        </Group>
      </Stack>
    </Alert>
  );
}
