import { Group, Input, NativeSelect, TextInput } from "@mantine/core";
import { useId, useState } from "react";

import {
  ParsedInput,
  parseValue,
  SettingInput,
  type SettingValue,
} from "@/components/recipe/SettingInput";
import { formatParameter } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";

import { Field, HELP_BELOW } from "./fields";
import { useForm } from "./form";

export type Tunable = SettingValue | SettingValue[] | null;
type Mode = "default" | "value" | "grid";

interface Props {
  /** The request field, such as `params.C`. */
  name: string;
  setting: Schemas["Setting"];
  value: Tunable | undefined;
  /** What the server made of it. */
  resolved: Tunable | undefined;
  onChange: (value: Tunable) => void;
}

function parseGrid(text: string): SettingValue[] | null {
  const values = text.split(/[\s,;]+/).flatMap((item) => parseValue(item) ?? []);
  return values.length > 0 ? values : null;
}

export function describeDefault(resolved: Tunable | undefined): string {
  if (resolved === undefined) return "–";
  if (resolved === null) return "set from the training data";
  return (Array.isArray(resolved) ? "tuned over " : "") + formatParameter(resolved);
}

/** A parameter that is left to its default, fixed, or tuned over a grid in an inner loop. */
export function TunableField({ name, setting, value, resolved, onChange }: Props) {
  const error = useForm().errorAt(name);
  const id = useId();
  // The mode outlives the value while its text is cleared and typed anew.
  const [emptyMode, setEmptyMode] = useState<Mode>("default");
  const mode = value == null ? emptyMode : Array.isArray(value) ? "grid" : "value";
  const current = [value ?? resolved ?? []].flat();
  const input = { id, flex: 1, error: Boolean(error) };

  function choose(next: Mode) {
    setEmptyMode(next);
    onChange(
      next === "default" || current.length === 0
        ? null
        : next === "grid"
          ? current
          : (current[Math.floor((current.length - 1) / 2)] ?? null),
    );
  }

  function edit(next: Tunable) {
    setEmptyMode(mode);
    onChange(next);
  }

  const wrapper = { id, label: setting.label, description: setting.help, error };
  if (setting.kind === "choice" && mode !== "grid") {
    return (
      <Field name={name}>
        <SettingInput
          {...wrapper}
          inputWrapperOrder={HELP_BELOW}
          setting={setting}
          value={current[0] ?? null}
          onChange={onChange}
        />
      </Field>
    );
  }
  return (
    <Field name={name}>
      <Input.Wrapper {...wrapper} inputWrapperOrder={HELP_BELOW}>
        <Group gap={6} wrap="nowrap" mb={5}>
          <NativeSelect
            aria-label={`How to set ${setting.label}`}
            value={mode}
            onChange={(event) => choose(event.target.value as Mode)}
            data={[
              { value: "default", label: "Default" },
              { value: "value", label: "Fixed" },
              ...(setting.tunable ? [{ value: "grid", label: "Tune over" }] : []),
            ]}
          />
          {mode === "default" && (
            <TextInput {...input} readOnly variant="filled" value={describeDefault(resolved)} />
          )}
          {mode === "value" && (
            <ParsedInput {...input} parse={parseValue} value={value ?? null} onChange={edit} />
          )}
          {mode === "grid" && (
            <ParsedInput
              {...input}
              placeholder="Values, with commas between"
              parse={parseGrid}
              value={value ?? null}
              onChange={edit}
            />
          )}
        </Group>
      </Input.Wrapper>
    </Field>
  );
}
