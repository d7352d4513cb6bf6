import { useMemo } from "react";

import { field, shareField, TableSection } from "@/components/DataTable";
import { Pair } from "@/components/Page";
import { ResultFigure } from "@/components/result/ResultFigure";
import { UNIT_NAMES } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { count } from "@/lib/format";

export function SelectionFrequencies({ selection }: { selection: Schemas["Selection"] }) {
  const { unit, whole } = selection;
  const { selected, frequencies } = whole ?? selection;
  const title = `Selected ${unit}s`;
  const inAll = whole ? `, with ${count(selection.selected.length, "feature")} in all` : "";
  const rows = useMemo(() => {
    const shares = new Map(frequencies.map(({ name, frequency }) => [name, frequency]));
    const ranks = new Map(selected.map((name, index) => [name, index + 1]));
    return [...new Set([...selected, ...shares.keys()])].map((name) => ({
      name,
      rank: ranks.get(name),
      share: shares.size > 0 ? (shares.get(name) ?? 0) : null,
    }));
  }, [selected, frequencies]);
  return (
    <Pair>
      {frequencies.length > 0 && <ResultFigure name="selection" height={340} />}
      <TableSection
        title={title}
        description={`The final model keeps ${count(selected.length, unit)}${inAll}.`}
        rows={rows}
        pageSize={10}
        columns={[
          field(UNIT_NAMES[unit], "name"),
          { header: "Rank in the final model", value: ({ rank }) => rank, format: String },
          shareField("Folds that chose it", "share"),
        ]}
      />
    </Pair>
  );
}
