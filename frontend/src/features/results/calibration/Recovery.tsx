import { Text } from "@mantine/core";

import { DataTable } from "@/components/DataTable";
import { Pair, Section } from "@/components/Page";
import { ResultFigure } from "@/components/result/ResultFigure";
import type { Schemas } from "@/lib/client";
import { formatInteger, formatPercent } from "@/lib/format";

export function Recovery({ recovery }: { recovery: Schemas["Recovery"] }) {
  const { summary, levels } = recovery;

  return (
    <Section title={levels.length > 0 ? "Fitted line and recovery" : "Fitted line"}>
      <Text maw={900}>{summary}</Text>
      {levels.some(({ reference }) => reference > 0) && (
        <Pair>
          <DataTable
            label="Recovery by level"
            rows={levels}
            columns={[
              { header: "Level", value: (level) => level.reference },
              { header: "Samples", value: (level) => level.n, format: formatInteger },
              { header: "Mean predicted", value: (level) => level.mean },
              { header: "SD", value: (level) => level.sd },
              { header: "Recovery", value: (level) => level.recovery, format: formatPercent },
              { header: "RSD", value: (level) => level.rsd, format: formatPercent },
            ]}
          />
          <ResultFigure name="recovery" height={300} />
        </Pair>
      )}
    </Section>
  );
}
