import { ActionIcon, Box, Group, Input, Stack } from "@mantine/core";
import { ArrowDown, ArrowUp } from "lucide-react";

import { TextField } from "@/components/inputs";

import type { Description } from "./described";
import type { Look } from "./look";

const MOST_CLASSES = 60;

interface Changing {
  look: Look;
  onChange: (changes: Partial<Look>) => void;
}

/** A class may be called "constructor". */
function own(entries: Record<string, string>, name: string): string | undefined {
  return Object.hasOwn(entries, name) ? entries[name] : undefined;
}

/** What to print in place of `name`. */
export function NameField(props: Changing & { name: string; label?: string }) {
  const { name, label, look, onChange } = props;
  return (
    <TextField
      size="xs"
      flex={label ? undefined : 1}
      label={label}
      aria-label={label ?? `Name of ${name}`}
      maxLength={300}
      placeholder={name}
      value={own(look.renamed, name) ?? name}
      onChange={(text) => onChange({ renamed: { ...look.renamed, [name]: text } })}
    />
  );
}

/** Those of the legend, or else of an axis, with their colours if they have any. */
function classesOf({ marks, legend, y, x }: Description, hidden: string[]) {
  const placed = new Map(marks.flatMap((mark) => ("style" in mark ? [[mark.name, mark]] : [])));
  const axis = [y, x].find(({ of_classes }) => of_classes);
  const names = legend.length > 0 ? legend : (axis?.ticks?.map(({ text }) => text) ?? []);
  return names
    .filter((name) => !hidden.includes(name))
    .map((name) => ({
      name: placed.get(name)?.class_name ?? name,
      color: placed.get(name)?.style.color,
    }));
}

export function ClassFields(props: Changing & { description: Description; hidden?: string[] }) {
  const { description, hidden = [], look, onChange } = props;
  const rank = (name: string) => look.order.indexOf(name) + 1 || look.order.length + 1;
  const classes = classesOf(description, hidden).toSorted((a, b) => rank(a.name) - rank(b.name));
  if (classes.length === 0 || classes.length > MOST_CLASSES) return null;
  const names = classes.map(({ name }) => name);
  const move = (from: number, to: number) => {
    const moved = names.toSpliced(from, 1).toSpliced(to, 0, ...names.slice(from, from + 1));
    onChange({ order: [...new Set([...moved, ...look.order])] });
  };
  return (
    <Stack gap={2} role="group" aria-label="Colours and order">
      <Input.Label size="xs" component="div">
        Colours and order
      </Input.Label>
      <Stack gap={3} mah={200} style={{ overflowY: "auto" }}>
        {classes.map(({ name, color }, index) => (
          <Group key={name} gap={3} wrap="nowrap">
            {color && (
              <Box
                component="input"
                type="color"
                aria-label={`Colour of ${name}`}
                {...{ w: 28, h: 28, p: 0, bd: 0, bg: "none" }}
                value={own(look.colors, name) ?? color}
                onChange={({ target }) =>
                  onChange({ colors: { ...look.colors, [name]: target.value } })
                }
              />
            )}
            <NameField {...{ name, look, onChange }} />
            {([-1, 1] as const).map((step) => (
              <ActionIcon
                key={step}
                variant="subtle"
                aria-label={`Move ${name} ${step < 0 ? "up" : "down"}`}
                disabled={names[index + step] === undefined}
                onClick={() => move(index, index + step)}
              >
                {step < 0 ? <ArrowUp size={14} /> : <ArrowDown size={14} />}
              </ActionIcon>
            ))}
          </Group>
        ))}
      </Stack>
    </Stack>
  );
}
