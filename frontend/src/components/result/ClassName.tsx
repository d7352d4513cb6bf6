import { Swatch } from "@/components/plot/Swatch";

import { useResult } from "./context";
import { formatLabel, type Prediction } from "./predictions";

/** A class with the colour that it has in the plots. */
export function ClassName({ name }: { name: Prediction["true"] }) {
  const style = useResult().styles.get(name === null ? "" : String(name));
  return (
    <>
      <Swatch color={style?.color} />
      {formatLabel(name)}
    </>
  );
}
