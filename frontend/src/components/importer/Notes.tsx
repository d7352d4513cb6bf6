import { Button, Group, Stack, Text } from "@mantine/core";
import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import { useState } from "react";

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
  disabled?: boolean;
}

/** What the reader assumed, doubts or cannot accept, each with the buttons that change it. */
export function Notes({ notes, onFix, disabled }: Props) {
  // A press settles the field being typed in. The reading that this starts must not undo the click.
  const [isPressed, setPressed] = useState(false);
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
                    disabled={disabled && !isPressed}
                    onPointerDown={() => setPressed(!disabled)}
                    onMouseLeave={() => setPressed(false)}
                    onClick={() => {
                      setPressed(false);
                      onFix(fix.options);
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
