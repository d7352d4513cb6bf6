import { useMemo } from "react";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { Pair } from "@/components/result/Pair";
import { ResultFigure } from "@/components/result/ResultFigure";
import type { Schemas } from "@/lib/client";
import { count, formatPercent } from "@/lib/format";

export const STABILITY_HELP =
  "Stability is 1 when every fold chooses the same features, and about 0 for a random choice.";

export function SelectionFrequencies({ selection }: { selection: Schemas["Selection"] }) {
  const { selected, frequencies } = selection;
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
      <Section
        title="Selected features"
        description={`The final model keeps ${count(selected.length, "feature")}.`}
      >
        <DataTable
          label="Selected features"
          rows={rows}
          pageSize={10}
          columns={[
            { header: "Feature", value: ({ name }) => name },
            { header: "Rank in the final model", value: ({ rank }) => rank, format: String },
            {
              header: "Folds that chose it",
              value: ({ share }) => share,
              format: formatPercent,
            },
          ]}
        />
      </Section>
    </Pair>
  );
}
