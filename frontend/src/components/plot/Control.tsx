import { Chip, Group, NativeSelect, SegmentedControl } from "@mantine/core";

import { Tick } from "@/components/inputs";
import type { Schemas } from "@/lib/client";

export type Chosen = Record<string, string | string[]>;

interface Props {
  control: Schemas["FigureControl"];
  onChange: (chosen: string[]) => void;
}

/** The options that a described figure offers, with those that the user has set since. */
export function Controls(props: {
  controls: Props["control"][];
  chosen: Chosen;
  onChange: (chosen: Chosen) => void;
}) {
  const { controls, chosen, onChange } = props;
  return controls.map(({ option, ...control }) => (
    <Control
      key={option}
      control={{ option, ...control, chosen: [chosen[option] ?? control.chosen].flat() }}
      onChange={(to) =>
        onChange({ ...chosen, [option]: control.kind === "several" ? to : to.join() })
      }
    />
  ));
}

function Control({ control, onChange }: Props) {
  const { option, label, kind, values, texts, chosen } = control;
  const data = values.map((value, index) => ({ value, label: texts[index] ?? value }));
  const common = { size: "xs", "aria-label": label, data, value: chosen[0] } as const;
  switch (kind) {
    case "switch":
      return <SegmentedControl {...common} onChange={(value) => onChange([value])} />;
    case "list":
      return (
        <NativeSelect
          {...common}
          maw={260}
          leftSection={option.length === 1 && option.toUpperCase()}
          leftSectionPointerEvents="none"
          onChange={({ target }) => onChange([target.value])}
        />
      );
    case "tick":
      return (
        <Tick
          my={6}
          label={label}
          checked={chosen[0] === "true"}
          onChange={(checked) => onChange([String(checked)])}
        />
      );
    case "several":
      return (
        <Chip.Group multiple value={chosen} onChange={(next) => next[0] && onChange(next)}>
          <Group role="group" aria-label={label} gap={6}>
            {data.map(({ value, label }) => (
              <Chip key={value} value={value} size="xs" variant="light">
                {label}
              </Chip>
            ))}
          </Group>
        </Chip.Group>
      );
  }
}
