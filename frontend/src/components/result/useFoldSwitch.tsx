import { useSearchParams } from "react-router";

import { Segments } from "@/components/inputs";

import { useResult } from "./context";

const OUT_OF_FOLD = "out-of-fold";

/** The choice between training and out-of-fold points, kept in the address: a figure's props. */
export function useFoldSwitch() {
  const { result } = useResult();
  const [search, setSearch] = useSearchParams();
  const outOfFold = result.cv !== null && search.get("points") === OUT_OF_FOLD;
  const controls = result.cv && (
    <Segments
      label="Points"
      data={{ training: "Training", [OUT_OF_FOLD]: "Out of fold" }}
      value={outOfFold ? OUT_OF_FOLD : "training"}
      onChange={(points) => setSearch(points === OUT_OF_FOLD ? { points } : {}, { replace: true })}
    />
  );
  return { options: { out_of_fold: outOfFold }, controls };
}
