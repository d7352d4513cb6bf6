import { Box } from "@mantine/core";
import type { ReactNode } from "react";

/** Panels side by side where each gets `minWidth`, and otherwise one under the other. */
export function Pair({ minWidth = 520, children }: { minWidth?: number; children: ReactNode }) {
  const gridTemplateColumns = `repeat(auto-fit, minmax(min(100%, max(40%, ${minWidth}px)), 1fr))`;
  return (
    <Box display="grid" style={{ gridTemplateColumns, gap: "var(--mantine-spacing-sm)" }}>
      {children}
    </Box>
  );
}
