import { Box, Group, Text } from "@mantine/core";

import { Swatch } from "@/components/kit";
import { formatNumber } from "@/lib/format";

import type { Scale } from "./looks";

const MOST_IN_KEY = 16;

export function ScaleKey({ scale: { low, high, colors } }: { scale: Scale }) {
  return (
    <Group gap={6} wrap="nowrap">
      <Text size="xs">{formatNumber(low)}</Text>
      <Box w={110} h={8} bdrs={2} bg={`linear-gradient(to right, ${colors.join(", ")})`} />
      <Text size="xs">{formatNumber(high)}</Text>
    </Group>
  );
}

/** Too many colours to tell apart get no key: pointing at a well names it. */
export function ColorKey({ colors }: { colors: [name: string, color: string][] }) {
  if (colors.length > MOST_IN_KEY) return null;
  return colors.map(([name, color]) => (
    <Text key={name} size="xs" maw={220} truncate>
      <Swatch color={color} />
      {name}
    </Text>
  ));
}
