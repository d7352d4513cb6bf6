import {
  Box,
  Checkbox,
  Group,
  Input,
  NativeSelect,
  type NativeSelectProps,
  Stack,
  Text,
  UnstyledButton,
} from "@mantine/core";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ComponentProps, type ReactNode, useMemo, useState } from "react";

import { type Giving, NumberField } from "@/components/inputs";
import { Hint, TextButton } from "@/components/kit";
import { Notices } from "@/components/Notices";
import type { Schemas } from "@/lib/client";
import { TITLES } from "@/lib/format";

import { isAbout, useForm } from "./form";

type Order = NativeSelectProps["inputWrapperOrder"];

/** The order of a field's parts, so that fields side by side line up. */
export const HELP_BELOW = ["label", "input", "error", "description"] as Order;

export const AUTOMATIC = { value: "", label: "Automatic", disabled: true };

/** A field with the server's notices about it, and a way back to its default once overridden. */
export function Field(props: {
  name: string;
  children: ReactNode;
  reset?: { label: string; onClick: () => void } | false;
}) {
  const { name, children, reset } = props;
  const notices = useForm().check?.notices.filter((notice) => isAbout(name, notice));
  return (
    <Stack gap={4} pos="relative" miw={0}>
      {children}
      {reset && (
        <TextButton
          size="xs"
          pos="absolute"
          top={3}
          right={0}
          aria-label={`Use default: ${reset.label}`}
          onClick={reset.onClick}
        >
          Use default
        </TextButton>
      )}
      <Notices notices={notices} size="xs" />
    </Stack>
  );
}

export function FieldError({ message }: { message?: string }) {
  return message && <Input.Error role="alert">{message}</Input.Error>;
}

type SelectProps = Giving<NativeSelectProps, string> & { help?: ReactNode };

export function Select({ help, onChange, ...select }: SelectProps) {
  return (
    <NativeSelect
      description={help}
      inputWrapperOrder={HELP_BELOW}
      {...select}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function SelectField({ name, ...select }: SelectProps & { name: string }) {
  const error = useForm().errorAt(name);
  return (
    <Field name={name}>
      <Select error={error} {...select} />
    </Field>
  );
}

/** Entries of the catalog, with the help of the chosen one. An empty value is "Automatic". */
export function CatalogSelect({
  choices,
  ...select
}: SelectProps & { choices: Schemas["Choice"][] }) {
  const data = choices.map(({ name, label }) => ({ value: name, label }));
  const help = choices.find(({ name }) => name === select.value)?.help;
  const isUnlisted = select.value === "" && choices.every(({ name }) => name);
  return <Select data={isUnlisted ? [AUTOMATIC, ...data] : data} help={help} {...select} />;
}

/**
 * A choice from the catalog that follows the server's default until the user makes one. A choice
 * without a name is shown in place of that default.
 */
export function ChoiceField<Name extends "cv_method" | "scaling">(props: {
  name: Name;
  choices: Schemas["Choice"][];
  onChange: (value: Schemas["AnalysisRequest-Input"][Name] | undefined) => void;
}) {
  const { name, choices, onChange } = props;
  const label = TITLES[name];
  const { draft, resolved, errorAt } = useForm();
  const usual = choices.every((choice) => choice.name) ? resolved?.[name] : "";
  return (
    <Field name={name} reset={!!draft[name] && { label, onClick: () => onChange(undefined) }}>
      <CatalogSelect
        {...{ label, choices }}
        value={draft[name] ?? usual ?? ""}
        error={errorAt(name)}
        onChange={(value) => onChange((value || undefined) as Parameters<typeof onChange>[0])}
      />
    </Field>
  );
}

/** `onChange` hears only of typing, not of a new `value`. */
export function TypedNumber({
  onChange,
  ...field
}: Giving<ComponentProps<typeof NumberField>, number | undefined>) {
  return (
    <NumberField
      inputWrapperOrder={HELP_BELOW}
      allowNegative={false}
      hideControls
      {...field}
      onValueChange={({ floatValue }, { source }) => source !== "prop" && onChange(floatValue)}
    />
  );
}

/** A whole number that follows the server's default until the user types one. */
export function IntegerField(props: {
  name: "cv_folds" | "cv_repeats" | "window" | "gap" | "random_state";
  help?: string;
  placeholder?: string;
  disabled?: boolean;
  resettable?: boolean;
}) {
  const { name, help, placeholder, disabled, resettable } = props;
  const label = TITLES[name];
  const { draft, resolved, change, errorAt } = useForm();
  // Clearing the field to type anew must not bring the default back under the cursor.
  const [cleared, setCleared] = useState(false);
  const overridden = resettable && draft[name] != null;
  return (
    <Field name={name} reset={overridden && { label, onClick: () => change({ [name]: null }) }}>
      <TypedNumber
        {...{ label, placeholder, disabled }}
        description={help}
        whole
        value={cleared ? "" : (draft[name] ?? resolved?.[name] ?? "")}
        error={errorAt(name)}
        onChange={(typed) => {
          setCleared(typed === undefined);
          change({ [name]: typed });
        }}
        onBlur={() => setCleared(false)}
      />
    </Field>
  );
}

export function SwitchField(props: { name: "average_replicates" | "leakage_check"; help: string }) {
  const { draft, change, errorAt } = useForm();
  return (
    <Field name={props.name}>
      <Checkbox
        label={TITLES[props.name]}
        description={props.help}
        checked={draft[props.name] ?? false}
        error={errorAt(props.name)}
        onChange={(event) => change({ [props.name]: event.target.checked })}
      />
    </Field>
  );
}

export function ColumnField(props: {
  name: "label_column" | "group_column" | "order_column" | "analyte_column";
  label: string;
  help?: ReactNode;
  /** What no column means. */
  none: string;
}) {
  const { name, label, help, none } = props;
  const { experiment, draft, change } = useForm();
  const value = draft[name] ?? "";
  const options = useMemo(() => {
    const describing = experiment.columns.filter((column) => column.role !== "feature");
    // A spectrum's thousands of points would bury the list, and nobody predicts one.
    const features = experiment.columns.filter(
      (column) => column.role === "feature" && (!experiment.axis || column.name === value),
    );
    const list = (columns: typeof features) =>
      columns.map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ));
    return (
      <>
        <option value="">{none}</option>
        {list(describing)}
        {features.length > 0 && <optgroup label="Features">{list(features)}</optgroup>}
      </>
    );
  }, [experiment, none, value]);
  return (
    <SelectField
      {...{ name, label, help, value }}
      onChange={(to) => change({ [name]: to || null })}
    >
      {options}
    </SelectField>
  );
}

/** Rare options. They open by themselves when one is in use or the server remarks on one. */
export function Folded(props: {
  title: string;
  summary?: string;
  fields: string[];
  inUse: boolean;
  children: ReactNode;
}) {
  const { title, summary, fields, inUse, children } = props;
  const { errors, check } = useForm();
  const [opened, setOpened] = useState(inUse);
  const messages = [...errors, ...(check?.notices ?? [])];
  const wanted = inUse || messages.some((each) => fields.some((field) => isAbout(field, each)));
  const [wasWanted, setWasWanted] = useState(false);
  if (wanted !== wasWanted) {
    setWasWanted(wanted);
    if (wanted) setOpened(true);
  }
  const Chevron = opened ? ChevronDown : ChevronRight;
  return (
    <Box>
      <UnstyledButton aria-expanded={opened} maw="100%" onClick={() => setOpened(!opened)}>
        <Group component="span" gap={4} wrap="nowrap">
          <Chevron size={15} style={{ flex: "none" }} />
          <Text span fw={500} flex="none">
            {title}
          </Text>
          {!opened && summary && (
            <Hint span ml={6} truncate>
              {summary}
            </Hint>
          )}
        </Group>
      </UnstyledButton>
      {opened && (
        <Stack gap="sm" mt="xs" pl={19}>
          {children}
        </Stack>
      )}
    </Box>
  );
}
