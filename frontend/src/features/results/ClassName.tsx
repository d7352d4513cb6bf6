import { Box } from "@mantine/core";

import { useResult } from "./context";
import { formatLabel, type Prediction } from "./predictions";

/** A class with the colour that it has in the plots. */
export function ClassName({ name }: { name: Prediction["true"] }) {
  const color = useResult().styles.get(String(name))?.color;
  return (
    <>
      {color && (
        <Box component="span" display="inline-block" w={8} h={8} mr={6} bdrs={2} bg={color} />
      )}
      {formatLabel(name)}
    </>
  );
}
