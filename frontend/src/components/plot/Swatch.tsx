import { Box } from "@mantine/core";

/** A class's colour, set before its name. */
export function Swatch({ color }: { color?: string }) {
  return (
    color && <Box component="span" display="inline-block" w={8} h={8} mr={6} bdrs={2} bg={color} />
  );
}
