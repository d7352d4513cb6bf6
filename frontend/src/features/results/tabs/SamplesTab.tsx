import { useMemo } from "react";

import { useResult } from "@/components/result/context";
import { trainingSet, validatedSets } from "@/components/result/predictions";

import { PredictionTable } from "../PredictionTable";

export function SamplesTab() {
  const { result } = useResult();
  const sets = useMemo(
    () => (result.cv ? validatedSets(result) : [trainingSet(result) ?? []].flat()),
    [result],
  );
  return <PredictionTable sets={sets} />;
}
