import {
  Anchor,
  Box,
  Checkbox,
  Group,
  NativeSelect,
  Stack,
  Text,
  UnstyledButton,
} from "@mantine/core";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";

import { NoticeLine } from "@/components/NoticeLine";
import { NumberField } from "@/components/NumberField";
import type { Schemas } from "@/lib/client";

import { isAbout, useForm } from "./form";

/** The order of a field's parts, so that fields side by side line up. */
export const HELP_BELOW: ("label" | "input" | "error" | "description")[] = [
  "label",
  "input",
  "error",
  "description",
];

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
        <Anchor
          component="button"
          type="button"
          size="xs"
          pos="absolute"
          top={3}
          right={0}
          aria-label={`Use default: ${reset.label}`}
          onClick={reset.onClick}
        >
          Use default
        </Anchor>
      )}
      {notices?.map((notice) => (
        <NoticeLine key={notice.message} notice={notice} size="xs" />
      ))}
    </Stack>
  );
}

/** A choice from the catalog that follows the server's default until the user makes one. */
export function ChoiceField<Name extends "cv_method" | "scaling">(props: {
  name: Name;
  label: string;
  choices: Schemas["Choice"][];
  onChange: (value: Schemas["AnalysisRequest-Input"][Name] | undefined) => void;
}) {
  const { name, label, choices, onChange } = props;
  const { draft, resolved, errorAt } = useForm();
  const value = draft[name] ?? resolved?.[name] ?? "";
  const options = choices.map((choice) => ({ value: choice.name, label: choice.label }));
  return (
    <Field name={name} reset={!!draft[name] && { label, onClick: () => onChange(undefined) }}>
      <NativeSelect
        label={label}
        description={choices.find((choice) => choice.name === value)?.help}
        inputWrapperOrder={HELP_BELOW}
        data={value ? options : [{ value: "", label: "Automatic", disabled: true }, ...options]}
        value={value}
        error={errorAt(name)}
        onChange={(event) => onChange(event.target.value as Parameters<typeof onChange>[0])}
      />
    </Field>
  );
}

/** A whole number that follows the server's default until the user types one. */
export function IntegerField(props: {
  name: "cv_folds" | "cv_repeats" | "window" | "gap" | "random_state";
  label: string;
  help?: string;
  placeholder?: string;
  disabled?: boolean;
  resettable?: boolean;
}) {
  const { name, label, help, placeholder, disabled, resettable } = props;
  const { draft, resolved, change, errorAt } = useForm();
  // Clearing the field to type anew must not bring the default back under the cursor.
  const [cleared, setCleared] = useState(false);
  const overridden = resettable && draft[name] != null;
  return (
    <Field name={name} reset={overridden && { label, onClick: () => change({ [name]: null }) }}>
      <NumberField
        {...{ label, placeholder, disabled }}
        description={help}
        inputWrapperOrder={HELP_BELOW}
        whole
        allowNegative={false}
        hideControls
        value={cleared ? "" : (draft[name] ?? resolved?.[name] ?? "")}
        error={errorAt(name)}
        onValueChange={({ floatValue }, { source }) => {
          if (source === "prop") return;
          setCleared(floatValue === undefined);
          change({ [name]: floatValue });
        }}
        onBlur={() => setCleared(false)}
      />
    </Field>
  );
}

export function SwitchField(props: {
  name: "average_replicates" | "leakage_check";
  label: string;
  help: string;
}) {
  const { draft, change, errorAt } = useForm();
  return (
    <Field name={props.name}>
      <Checkbox
        label={props.label}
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
  const { experiment, draft, change, errorAt } = useForm();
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
    <Field name={name}>
      <NativeSelect
        label={label}
        description={help}
        inputWrapperOrder={HELP_BELOW}
        value={value}
        error={errorAt(name)}
        onChange={(event) => change({ [name]: event.target.value || null })}
      >
        {options}
      </NativeSelect>
    </Field>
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
            <Text span c="dimmed" size="xs" ml={6} truncate>
              {summary}
            </Text>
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
