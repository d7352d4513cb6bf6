import { Button, Group, MultiSelect, Stack, Text } from "@mantine/core";
import { useState } from "react";

import { NumberField, TextField } from "@/components/inputs";
import { Form } from "@/components/kit";
import { useUnsaved } from "@/components/LeaveGuard";
import { Section } from "@/components/Page";
import { ErrorMessage } from "@/components/States";
import { api, type Schemas, unwrap } from "@/lib/client";
import { useModel, useRefreshModels } from "@/lib/models";
import { useShownAction } from "@/lib/useAction";

type Range = Schemas["ModelDetail"]["limits"]["analytes"][string];

export function LimitsTab() {
  const model = useModel();
  const { classes, curves, task } = model.card;
  const [limits, setLimits] = useState(model.limits);
  const refresh = useRefreshModels();
  const analytes = curves.flatMap(({ analyte }) => analyte ?? []);
  const isChanged = JSON.stringify(limits) !== JSON.stringify(model.limits);
  useUnsaved(isChanged && "your changes to the limits");
  const save = useShownAction({
    async mutationFn() {
      // What an earlier version of another kind left has no field here.
      const body = {
        unit: limits.unit,
        accepted: limits.accepted.filter((name) => classes?.includes(name)),
        analytes: Object.fromEntries(analytes.map((name) => [name, limits.analytes[name] ?? {}])),
        ...(task === "regression" &&
          analytes.length === 0 && { low: limits.low, high: limits.high }),
      };
      const params = { path: { model_id: model.id } };
      const saved = await unwrap(api.PUT("/api/models/{model_id}/limits", { params, body }));
      await refresh();
      setLimits(saved.limits);
    },
  });
  return (
    <Section
      title="Specification limits"
      description="They give pass or fail from now on, with every version. The log keeps those that applied before."
    >
      <Form onSubmit={() => save.mutate()}>
        <Stack maw={480}>
          {task === "classification" ? (
            <MultiSelect
              label="Classes that pass"
              data={classes ?? []}
              value={limits.accepted}
              onChange={(accepted) => setLimits({ ...limits, accepted })}
            />
          ) : (
            <>
              {analytes.length === 0 && (
                <RangeFields range={limits} onChange={(to) => setLimits({ ...limits, ...to })} />
              )}
              {analytes.map((name) => (
                <RangeFields
                  key={name}
                  name={name}
                  range={limits.analytes[name] ?? { low: null, high: null }}
                  onChange={(to) =>
                    setLimits({ ...limits, analytes: { ...limits.analytes, [name]: to } })
                  }
                />
              ))}
              <TextField
                label="Unit"
                description="Written after each answer. By default the one in brackets in the label's name."
                maxLength={30}
                value={limits.unit}
                onChange={(unit) => setLimits({ ...limits, unit })}
              />
            </>
          )}
          {save.error && <ErrorMessage error={save.error} />}
          <Group>
            <Button type="submit" loading={save.isPending} disabled={!isChanged}>
              Save
            </Button>
            {save.isSuccess && !isChanged && <Text role="status">Saved.</Text>}
          </Group>
        </Stack>
      </Form>
    </Section>
  );
}

function RangeFields(props: { name?: string; range: Range; onChange: (range: Range) => void }) {
  const { name, range, onChange } = props;
  return (
    <Group grow>
      {(["low", "high"] as const).map((side) => (
        <NumberField
          key={side}
          label={`${side === "low" ? "Low" : "High"} limit${name ? ` for ${name}` : ""}`}
          placeholder="None"
          hideControls

          defaultValue={range[side] ?? ""}
          onValueChange={({ floatValue }) =>
            onChange({ low: range.low, high: range.high, [side]: floatValue ?? null })
          }
        />
      ))}
    </Group>
  );
}
