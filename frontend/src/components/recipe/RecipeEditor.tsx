import { Box, Group, Input, Menu, Paper, Stack, Text } from "@mantine/core";
import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";

import { DropMenu, Hint, IconButton, SmallButton } from "@/components/kit";
import type { Problem, Schemas } from "@/lib/client";

import { SettingInput, type SettingValue } from "./SettingInput";

export type Step = NonNullable<Schemas["AnalysisRequest-Input"]["preprocessing"]>[number];

interface Props {
  /** The catalog's steps. */
  choices: Schemas["Choice"][];
  value: Step[];
  onChange: (steps: Step[]) => void;
  /** Those about `preprocessing` are shown at their step. */
  problems?: Problem[];
}

/** The position of the step that a problem is about: 1 for `preprocessing.1.window_length`. */
function positionOf({ field }: Problem): number | undefined {
  const position = field?.match(/^preprocessing\.(\d+)/)?.[1];
  return position === undefined ? undefined : Number(position);
}

/** An ordered list of preprocessing steps. */
export function RecipeEditor({ choices, value, onChange, problems = [] }: Props) {
  const move = (from: number, to: number) =>
    onChange(value.toSpliced(from, 1).toSpliced(to, 0, ...value.slice(from, from + 1)));

  return (
    <Stack gap={6} role="group" aria-label="Preprocessing steps">
      {value.map((step, position) => (
        <StepEditor
          key={`${position} ${step.step}`}
          number={position + 1}
          step={step}
          choice={choices.find((choice) => choice.name === step.step)}
          problems={problems.filter((problem) => positionOf(problem) === position)}
          onChange={(changed) => onChange(value.with(position, changed))}
          onRemove={() => onChange(value.toSpliced(position, 1))}
          onUp={position > 0 ? () => move(position, position - 1) : undefined}
          onDown={position < value.length - 1 ? () => move(position, position + 1) : undefined}
        />
      ))}
      <Errors problems={problems.filter((problem) => problem.field === "preprocessing")} />
      <DropMenu position="bottom-start" width={380} mah="min(60vh, 560px)">
        <SmallButton w="fit-content" icon={Plus}>
          Add step
        </SmallButton>

        {choices.map((choice) => (
          <Menu.Item
            key={choice.name}
            py={4}
            onClick={() => onChange([...value, { step: choice.name } as Step])}
          >
            {choice.label}
            <Hint>{choice.help}</Hint>
          </Menu.Item>
        ))}
      </DropMenu>
    </Stack>
  );
}

interface StepProps {
  number: number;
  step: Step;
  choice?: Schemas["Choice"];
  problems: Problem[];
  onChange: (step: Step) => void;
  onRemove: () => void;
  onUp?: () => void;
  onDown?: () => void;
}

function StepEditor({ number, step, choice, problems, onChange, ...actions }: StepProps) {
  const label = choice?.label ?? step.step;
  const settings = choice?.settings ?? [];
  const values: Record<string, SettingValue | null | undefined> = step;
  const buttons = [
    { label: `Move ${label} up`, icon: ArrowUp, onClick: actions.onUp },
    { label: `Move ${label} down`, icon: ArrowDown, onClick: actions.onDown },
    { label: `Remove ${label}`, icon: X, onClick: actions.onRemove },
  ];
  return (
    <Paper role="group" aria-label={`Step ${number}: ${label}`} withBorder radius="sm" p="xs">
      <Group justify="space-between" align="start" wrap="nowrap">
        <Box>
          <Text fw={500}>
            {number}. {label}
          </Text>
          <Hint>{choice?.help}</Hint>
        </Box>
        <Group gap={2} wrap="nowrap">
          {buttons.map((button) => (
            <IconButton key={button.label} size="sm" disabled={!button.onClick} {...button} />
          ))}
        </Group>
      </Group>
      {settings.length > 0 && (
        <Group gap="xs" mt={4} align="end">
          {settings.map((setting) => (
            <SettingInput
              key={setting.name}
              size="xs"
              w={140}
              label={setting.label}
              setting={setting}
              value={values[setting.name] ?? null}
              error={problems.some((problem) => problem.field?.endsWith(`.${setting.name}`))}
              onChange={(changed) => onChange({ ...step, [setting.name]: changed ?? undefined })}
            />
          ))}
        </Group>
      )}
      <Errors problems={problems} />
    </Paper>
  );
}

function Errors({ problems }: { problems: Problem[] }) {
  return problems.map(({ message }) => (
    <Input.Error key={message} role="alert" size="sm" mt={4}>
      {message}
    </Input.Error>
  ));
}
