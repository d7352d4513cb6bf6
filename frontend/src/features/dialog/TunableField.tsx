import { Group, NativeSelect } from "@mantine/core";
import { useState } from "react";

import {
  ParsedInput,
  parseValue,
  SettingInput,
  type SettingValue,
} from "@/components/recipe/SettingInput";
import { formatParameter } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { splitNumbers } from "@/lib/numbers";

import { Field, HELP_BELOW } from "./fields";
import { useForm } from "./form";

type Tunable = SettingValue | SettingValue[] | null;
type Mode = "default" | "value" | "grid";

const AUTOMATIC = "automatic";

interface Props {
  /** The request field, such as `params.C`. */
  name: string;
  setting: Schemas["Setting"];
  value: Tunable | undefined;
  /** What the server made of it. */
  resolved: Tunable | undefined;
  onChange: (value: Tunable) => void;
}

function parseGrid(text: string, whole: boolean): SettingValue[] | null {
  const values = splitNumbers(text, whole).flatMap((item) => parseValue(item) ?? []);
  return values.length > 0 ? values : null;
}

/** What the server made of a parameter. It is null where its values scale with each fold. */
export function describeDefault(resolved: Tunable | undefined, tuned?: boolean): string {
  if (resolved === undefined) return "–";
  if (resolved === null) return tuned ? "tuned" : "set from the data";
  return (Array.isArray(resolved) ? "tuned over " : "") + formatParameter(resolved);
}

/** A parameter that is left to its default, fixed, or tuned over a grid in an inner loop. */
export function TunableField({ name, setting, value, resolved, onChange }: Props) {
  const { check, errorAt } = useForm();
  const error = errorAt(name);
  const tuned = check?.tuned.includes(setting.name);
  // The mode outlives the value while its text is cleared and typed anew.
  const [emptyMode, setEmptyMode] = useState<Mode>("default");
  const mode = value == null ? emptyMode : Array.isArray(value) ? "grid" : "value";
  const current = [value ?? resolved ?? []].flat();
  const middle = current[Math.floor((current.length - 1) / 2)] ?? null;
  const field = {
    label: setting.label,
    description: setting.help,
    error,
    inputWrapperOrder: HELP_BELOW,
  };

  if (setting.kind === "choice" && mode !== "grid") {
    // Where the server names no choice, showing the first would claim that it is the one in use.
    const offersAutomatic = value != null || (middle ?? setting.default) == null;
    const choices = offersAutomatic ? [AUTOMATIC, ...setting.choices] : setting.choices;
    return (
      <Field name={name}>
        <SettingInput
          {...field}
          setting={{ ...setting, choices }}
          value={middle ?? setting.default ?? AUTOMATIC}
          onChange={(next) => onChange(next === AUTOMATIC ? null : next)}
        />
      </Field>
    );
  }

  function choose(next: Mode) {
    setEmptyMode(next);
    onChange({ default: null, value: middle, grid: current.length > 0 ? current : null }[next]);
  }

  const modes = [
    { value: "default", label: "Default" },
    { value: "value", label: "Fixed" },
    ...(setting.tunable ? [{ value: "grid", label: "Tune over" }] : []),
  ];
  return (
    <Field name={name}>
      <ParsedInput<Tunable>
        {...field}
        readOnly={mode === "default"}
        variant={mode === "default" ? "filled" : undefined}
        placeholder={mode === "grid" ? "Values, with ; between" : undefined}
        styles={{ wrapper: { flex: 1, margin: 0 } }}
        parse={mode === "grid" ? (text) => parseGrid(text, setting.kind === "integer") : parseValue}
        value={mode === "default" ? describeDefault(resolved, tuned) : (value ?? null)}
        onChange={(next) => {
          setEmptyMode(mode);
          onChange(next);
        }}
        inputContainer={(input) => (
          <Group gap={6} wrap="nowrap" mb={5}>
            <NativeSelect
              aria-label={`How to set ${setting.label}`}
              data={modes}
              value={mode}
              onChange={(event) => choose(event.target.value as Mode)}
            />
            {input}
          </Group>
        )}
      />
    </Field>
  );
}
