import { Button, Group, Stack, Text } from "@mantine/core";
import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import { useEffect, useRef } from "react";

import type { Schemas } from "@/lib/client";

type Note = Schemas["Note"];

const LEVELS = {
  error: { label: "Needs a decision", Icon: CircleAlert, color: "var(--mantine-color-error)" },
  warning: {
    label: "Check",
    Icon: TriangleAlert,
    color: "var(--mantine-color-yellow-light-color)",
  },
  info: { label: "Assumed", Icon: Info, color: "var(--mantine-color-dimmed)" },
};

interface Props {
  notes: Note[];
  /** Gets the options to replace. Without it, no fix is offered. */
  onFix?: (changes: object) => void;
  /** The notes are of earlier options, and so are their fixes. */
  isStale?: boolean;
}

/** What the reader assumed, doubts or cannot accept, each with the buttons that change it. */
export function Notes({ notes, onFix, isStale }: Props) {
  // A click settles the field being typed in, which starts a reading. The fix waits for that:
  // its earlier form would undo the typing, and a disabled button would lose the click.
  const wanted = useRef<{ code: string; label: string }>(undefined);
  useEffect(() => {
    if (isStale || !wanted.current) return;
    const { code, label } = wanted.current;
    wanted.current = undefined;
    const fixes = notes.flatMap((note) => (note.code === code ? note.fixes : []));
    const fix = fixes.find((each) => each.label === label);
    if (fix) onFix?.(fix.options);
  });
  return (
    <Stack component="ul" gap={8} p={0} m={0}>
      {notes.map((note, index) => {
        const { label, Icon, color } = LEVELS[note.level];
        return (
          <Group component="li" key={index} gap="xs" wrap="nowrap" align="start">
            <Icon role="img" aria-label={label} size={16} color={color} style={ICON} />
            <Group gap="xs" style={{ rowGap: 4, overflowWrap: "anywhere" }}>
              <Text fw={note.level === "error" ? 600 : undefined}>{note.message}</Text>
              {onFix &&
                note.fixes.map((fix, position) => (
                  <Button
                    key={position}
                    size="compact-xs"
                    px="xs"
                    styles={WRAPPING}
                    variant={note.level !== "info" && position === 0 ? "light" : "default"}
                    onClick={() => {
                      if (isStale) wanted.current = { code: note.code, label: fix.label };
                      else onFix(fix.options);
                    }}
                  >
                    {fix.label}
                  </Button>
                ))}
            </Group>
          </Group>
        );
      })}
    </Stack>
  );
}

/** A fix may name any number of the user's columns. */
const WRAPPING = {
  root: { height: "auto", minHeight: "var(--button-height)" },
  label: { whiteSpace: "normal", textAlign: "left", lineHeight: "20px" },
} as const;

const ICON = { flex: "none", marginTop: 2 };
