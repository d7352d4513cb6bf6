import { type TextInputProps } from "@mantine/core";
import { useState } from "react";

import { Choice, TextField } from "@/components/inputs";
import type { Schemas } from "@/lib/client";
import { formatChoice } from "@/lib/format";
import { readNumber } from "@/lib/numbers";

export type SettingValue = number | string;

/** A number where the text is one. Other text goes on as it is, for the server to judge. */
export function parseValue(text: string): SettingValue | null {
  const trimmed = text.trim();
  if (trimmed === "") return null;
  return Number.isFinite(readNumber(trimmed)) ? readNumber(trimmed) : trimmed;
}

type FieldProps = Omit<TextInputProps, "value" | "onChange">;

interface ParsedProps<T> extends FieldProps {
  value: T;
  parse: (text: string) => T;
  onChange: (value: T) => void;
}

/** Shows `value`, but while it is being edited keeps the text as typed, such as "1e-" or "". */
export function ParsedInput<T extends SettingValue | SettingValue[] | null>(props: ParsedProps<T>) {
  const { value, parse, onChange, ...field } = props;
  const [typed, setTyped] = useState<string>();
  return (
    <TextField
      autoComplete="off"
      {...field}
      value={typed ?? [value ?? []].flat().join(", ")}
      onChange={(text) => {
        setTyped(text);
        onChange(parse(text));
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

type Look = "label" | "description" | "inputWrapperOrder" | "error" | "size" | "w";

interface Props extends Pick<FieldProps, Look> {
  setting: Schemas["Setting"];
  value: SettingValue | null;
  onChange: (value: SettingValue | null) => void;
}

/** One value of a setting from the catalog. */
export function SettingInput({ setting, value, onChange, ...field }: Props) {
  if (setting.kind === "choice") {
    const data = setting.choices.map((name) => ({ value: name, label: formatChoice(name) }));
    return (
      <Choice
        size="sm"
        {...field}
        {...{ data, onChange }}
        value={value ?? setting.default ?? undefined}
      />
    );
  }
  if (setting.kind === "text") {
    return (
      <TextField autoComplete="off" {...field} w="100%" value={value ?? ""} onChange={onChange} />
    );
  }
  const placeholder = String(setting.default ?? "");
  return <ParsedInput {...field} {...{ placeholder, value, onChange }} parse={parseValue} />;
}
