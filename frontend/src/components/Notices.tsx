import { Group, ThemeIcon } from "@mantine/core";
import { Info, TriangleAlert } from "lucide-react";

import type { Schemas } from "@/lib/client";

import { Prose } from "./kit";

type Notice = Partial<Schemas["Notice"]> & { message: string };

/** What the engine wants said about a request or a result. */
export function Notices({ notices, size = "sm" }: { notices?: Notice[]; size?: "xs" | "sm" }) {
  return notices?.map((notice) => <Line key={notice.message} notice={notice} size={size} />);
}

function Line({ notice, size }: { notice: Notice; size: "xs" | "sm" }) {
  const warns = notice.level === "warning";
  const Icon = warns ? TriangleAlert : Info;
  const color = warns ? "var(--mantine-color-yellow-light-color)" : "dimmed";
  return (
    <Group role="note" gap={6} align="start" wrap="nowrap">
      <ThemeIcon variant="transparent" c={color} size={size === "xs" ? 17 : 20}>
        <Icon size={size === "xs" ? 13 : 15} aria-label={warns ? "Warning" : "Note"} />
      </ThemeIcon>
      <Prose size={size} c={color}>
        {notice.message}
      </Prose>
    </Group>
  );
}
