import { Badge, Group, Text } from "@mantine/core";
import { Check, CircleHelp, RotateCw } from "lucide-react";

import { Hint } from "@/components/kit";
import type { Schemas } from "@/lib/client";

type Advice = Schemas["SampleAdvice"];

export const ACTIONS = {
  trust: { label: "Trust it", color: "teal.9", Icon: Check },
  measure_again: { label: "Measure again", color: "yellow.4", Icon: RotateCw },
  ask: { label: "Ask", color: "red.9", Icon: CircleHelp },
};

export function ActionBadge({ action, n }: { action: Advice["action"]; n?: string }) {
  const { label, color, Icon } = ACTIONS[action];
  return (
    <Badge
      color={color}
      c={action === "measure_again" ? "black" : "white"}
      size="lg"
      px={8}
      miw="max-content"
      leftSection={<Icon size={14} />}
      style={{ printColorAdjust: "exact" }}
    >
      {n ? `${label}: ${n}` : label}
    </Badge>
  );
}

/** An answer with its uncertainty and unit, and whether it meets the limits. */
export function Answer({ advice }: { advice: Advice }) {
  const { answer, uncertainty, unit, action, conformity, straddles } = advice;
  const isTrusted = action === "trust";
  const [spread, other] = uncertainty?.startsWith("±") ? [uncertainty] : [null, uncertainty];
  return (
    <Group gap={8} align="baseline" style={{ rowGap: 0 }}>
      <Text span c={isTrusted ? undefined : "dimmed"}>
        <Text span size="md" fw={isTrusted ? 650 : 400}>
          {answer ?? "No answer"}
        </Text>
        {answer && [spread, unit].map((part) => part && ` ${part}`.replaceAll(" ", "\u00a0"))}
      </Text>
      {other && <Hint span>{other}</Hint>}
      {isTrusted && conformity && (
        <Text
          span
          fw={650}
          c={
            conformity === "pass"
              ? "light-dark(var(--mantine-color-teal-9), var(--mantine-color-teal-4))"
              : "light-dark(var(--mantine-color-red-9), var(--mantine-color-red-4))"
          }
        >
          {conformity === "pass" ? "Pass" : "Fail"}
          {straddles && ", narrowly"}
        </Text>
      )}
    </Group>
  );
}

const LONG = 220;
/** The first clause of some length, unless that is only the name of a file. */
const OPENING = /^.{40,220}?(?<!\.\w{1,5})(?=[:.] )/;

/** A long message shows its opening, and the rest on demand. */
export function Brief({ text }: { text: string }) {
  const opening = text.length > LONG && OPENING.exec(text)?.[0];
  if (!opening) return <Text>{text}</Text>;
  return (
    <details>
      <summary>{opening}.</summary>
      {text.slice(opening.length + 2)}
    </details>
  );
}
