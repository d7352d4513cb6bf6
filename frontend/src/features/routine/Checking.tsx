import { Alert, Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useNavigate } from "react-router";

import { Section } from "@/components/Page";
import { ErrorMessage, Loaded } from "@/components/States";
import { startAnalysis } from "@/lib/analysis";
import { api, type Schemas, unwrap } from "@/lib/client";
import { count, formatNumber, formatPercent } from "@/lib/format";
import { useModel } from "@/lib/models";
import { useAction } from "@/lib/useAction";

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
  const performance = useQuery({
    queryKey: ["log", model.id, "performance"],
    queryFn: () => unwrap(api.GET("/api/models/{model_id}/performance", { params })),
    staleTime: 0,
  });
  const grow = useAction({
    mutationFn: () => unwrap(api.POST("/api/models/{model_id}/training-samples", { params })),
    meta: { showsError: true },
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
        <Button variant="default" onClick={() => setMatching(true)}>
          Add references from a file
        </Button>
        <Button variant="default" loading={grow.isPending} onClick={() => grow.mutate()}>
          Add these samples to the training table
        </Button>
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
  const rerun = useAction({
    mutationFn: () => startAnalysis(table, table.request, name),
    onSuccess: ({ id }) => navigate(`/analyses/${id}`),
    meta: { showsError: true },
  });
  const address = `/experiments/${table.experiment_id}`;
  return (
    <Alert p="sm">
      <Stack gap="xs">
        <Text>
          Added {count(table.n_added, "sample")} to{" "}
          <Anchor component={Link} to={address} underline="always">
            {table.experiment_name}
          </Anchor>
          {table.n_present > 0 && `, which had ${table.n_present} already`}.{" "}
          {table.remarks.join(" ")} Run the analysis again; if it is good, “Release model” makes it
          the next version of {name}.
        </Text>
        {rerun.error && <ErrorMessage error={rerun.error} />}
        <Group gap="xs">
          <Button loading={rerun.isPending} onClick={() => rerun.mutate()}>
            Run with the same settings
          </Button>
          <Button
            variant="default"
            component={Link}
            to={`${address}/analyses/new`}
            state={{ request: table.request }}
          >
            Change the settings first
          </Button>
        </Group>
      </Stack>
    </Alert>
  );
}
