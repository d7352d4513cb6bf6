import { SegmentedControl } from "@mantine/core";
import { useMemo } from "react";
import { useSearchParams } from "react-router";

import type { Schemas } from "@/lib/client";

import { useResult } from "./context";
import { useOutOfFold } from "./queries";

const OUT_OF_FOLD = "out-of-fold";

/** The choice between training and out-of-fold points, kept in the address. */
export function useFoldSwitch() {
  const { result } = useResult();
  const [search, setSearch] = useSearchParams();
  const outOfFold = result.cv !== null && search.get("points") === OUT_OF_FOLD;
  const query = useOutOfFold(outOfFold);
  const indices = query.data?.result?.indices;
  const points = useMemo(
    () => indices?.flatMap((index) => result.training_predictions[index] ?? []) ?? [],
    [indices, result],
  );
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
  return { outOfFold, query, points, control };
}

export function describeFolds({ merged_folds, n_folds }: Schemas["OutOfFold"], repeats: number) {
  return [
    repeats > 1 && " The first repeat is shown.",
    merged_folds && ` To keep this quick, the folds were merged into ${n_folds} larger ones.`,
  ]
    .filter(Boolean)
    .join("");
}
