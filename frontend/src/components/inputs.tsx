/** The application's inputs. Their `onChange` gets the value rather than an event. */
import {
  Checkbox,
  MultiSelect,
  NativeSelect,
  NumberInput,
  type NumberInputProps,
  SegmentedControl,
  TextInput,
} from "@mantine/core";
import type {
  CheckboxProps,
  MultiSelectProps,
  NativeSelectProps,
  TextInputProps,
} from "@mantine/core";
import { Search } from "lucide-react";

export type Giving<Props, Value> = Omit<Props, "onChange"> & { onChange: (value: Value) => void };

/** Labels by value, or a list for values that are their own labels or are numbers. */
type Choices<Value extends string | number> =
  Record<Value, string> | (Value | { value: Value; label: string })[];

export function listed<Value extends string | number>(choices: Choices<Value>) {
  return Array.isArray(choices)
    ? choices.map((each) => (typeof each === "object" ? each : { value: each, label: `${each}` }))
    : Object.entries<string>(choices).map(([value, label]) => ({ value: value as Value, label }));
}

export function Choice<Value extends string | number>(
  props: Giving<Omit<NativeSelectProps, "data">, NoInfer<Value>> & { data: Choices<Value> },
) {
  const choices = listed(props.data);
  return (
    <NativeSelect
      size="xs"
      {...props}
      data={choices.map(({ value, label }) => ({ value: `${value}`, label }))}
      onChange={({ target }) => props.onChange(choices[target.selectedIndex]!.value)}
    />
  );
}

/** A few choices, all in view. */
export function Segments<Value extends string>(props: {
  label: string;
  data: Choices<Value>;
  value: Value | undefined;
  onChange: (value: NoInfer<Value>) => void;
}) {
  const { label, data, ...control } = props;
  return <SegmentedControl size="xs" aria-label={label} data={listed(data)} {...control} />;
}

export function Tick({ onChange, ...box }: Giving<CheckboxProps, boolean>) {
  return <Checkbox size="xs" {...box} onChange={({ target }) => onChange(target.checked)} />;
}

type TextProps = Giving<TextInputProps, string>;

export function TextField({ onChange, ...input }: TextProps) {
  return <TextInput {...input} onChange={({ target }) => onChange(target.value)} />;
}

export function SearchField(props: TextProps) {
  return <TextField type="search" size="xs" leftSection={<Search size={14} />} {...props} />;
}

/** Its text counts on Enter or on leaving it, if it is no longer `value`. */
export function SettledField({ value, onChange, ...input }: TextProps & { value: string }) {
  return (
    <TextInput
      size="xs"
      {...input}
      defaultValue={value}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
      onBlur={({ target }) => target.value.trim() !== value && onChange(target.value.trim())}
    />
  );
}

/** Any number out of what may be thousands. */
export function ManyOf(props: MultiSelectProps) {
  return <MultiSelect size="xs" searchable limit={100} {...props} />;
}

interface NumberProps extends Omit<NumberInputProps, "allowDecimal"> {
  whole?: boolean;
}

/**
 * A number with a decimal point or comma. A field for whole numbers takes the mark too, and
 * objects: if it ignored the key, "1,5" would become 15.
 */
export function NumberField({ whole, error, ...input }: NumberProps) {
  const isFraction = whole && !Number.isInteger(Number(input.value ?? 0));
  return (
    <NumberInput
      allowedDecimalSeparators={[".", ","]}
      error={error || (isFraction && "It should be a whole number.")}
      {...input}
    />
  );
}
