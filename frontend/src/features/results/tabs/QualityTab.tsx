import { Text } from "@mantine/core";
import { useState } from "react";

import { type Column, field, shareField, TableSection } from "@/components/DataTable";
import { TextButton } from "@/components/kit";
import { Pair } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { ResultFigure } from "@/components/result/ResultFigure";
import type { Schemas } from "@/lib/client";
import { formatPercent } from "@/lib/format";

const FILTERS = { missing: "Missing in the QCs", blank: "Blanks", rsd: "RSD" };

export function QualityTab() {
  const { quality, request } = useResult().result;
  const [chosen, setChosen] = useState<string>();
  if (!quality) return null;
  const hasDrift = request.quality_control?.correct_drift;
  const all: Column<Schemas["FeatureQuality"]>[] = [
    {
      header: "Feature",
      value: ({ name }) => name,
      render: ({ name }) =>
        hasDrift ? (
          <TextButton inherit onClick={() => setChosen(name)}>
            {name}
          </TextButton>
        ) : (
          name
        ),
    },
    { header: "Removed for", value: (f) => f.removed_by && FILTERS[f.removed_by] },
    shareField("QC RSD", "raw_rsd", "As measured."),
    {
      header: "Corrected",
      value: (f) => (hasDrift ? f.rsd : null),
      format: formatPercent,
      help: "The RSD when each QC is corrected from the other QCs.",
    },
    shareField("Missing in QCs", "missing"),
    field("QC / blank", "blank_ratio"),
  ];
  const columns = all.filter(({ value }) => quality.features.some((f) => value?.(f) != null));
  return (
    <>
      <Text maw={900}>{quality.summary}</Text>
      <Pair>
        {quality.features.some(({ rsd }) => rsd !== null) && <ResultFigure name="qc-rsd" />}
        {hasDrift && <ResultFigure name="drift" options={chosen ? { feature: chosen } : {}} />}
      </Pair>
      <TableSection
        title="Every feature"
        label="Quality control"
        columns={columns}
        rows={quality.features}
      />
    </>
  );
}
