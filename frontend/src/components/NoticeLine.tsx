import { Group, Text, ThemeIcon } from "@mantine/core";
import { Info, TriangleAlert } from "lucide-react";

import type { Schemas } from "@/lib/client";

/** Something that the engine wants said about a request or a result. */
export function NoticeLine(props: {
  notice: Partial<Schemas["Notice"]> & { message: string };
  size?: "xs" | "sm";
}) {
  const { notice, size = "sm" } = props;
  const warns = notice.level === "warning";
  const Icon = warns ? TriangleAlert : Info;
  const color = warns ? "var(--mantine-color-yellow-light-color)" : "dimmed";
  return (
    <Group role="note" gap={6} align="start" wrap="nowrap">
      <ThemeIcon variant="transparent" c={color} size={size === "xs" ? 17 : 20}>
        <Icon size={size === "xs" ? 13 : 15} aria-label={warns ? "Warning" : "Note"} />
      </ThemeIcon>
      <Text size={size} c={color} style={{ overflowWrap: "anywhere" }}>
        {notice.message}
      </Text>
    </Group>
  );
}
