import { SegmentedControl } from "@mantine/core";
import { useSearchParams } from "react-router";

import { useResult } from "./context";

const OUT_OF_FOLD = "out-of-fold";

/** The choice between training and out-of-fold points, kept in the address. */
export function useFoldSwitch() {
  const { result } = useResult();
  const [search, setSearch] = useSearchParams();
  const outOfFold = result.cv !== null && search.get("points") === OUT_OF_FOLD;
  const control = result.cv && (
    <SegmentedControl
      size="xs"
      aria-label="Points"
      value={outOfFold ? OUT_OF_FOLD : "training"}
      onChange={(points) => setSearch(points === OUT_OF_FOLD ? { points } : {}, { replace: true })}
      data={[
        { value: "training", label: "Training" },
        { value: OUT_OF_FOLD, label: "Out of fold" },
      ]}
    />
  );
  return { outOfFold, control };
}
