import { Text } from "@mantine/core";

import { DataTable, field, shareField, wholeField } from "@/components/DataTable";
import { Pair, Section } from "@/components/Page";
import { ResultFigure } from "@/components/result/ResultFigure";
import type { Schemas } from "@/lib/client";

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
              field("Level", "reference"),
              wholeField("Samples", "n"),
              field("Mean predicted", "mean"),
              field("SD", "sd"),
              shareField("Recovery", "recovery"),
              shareField("RSD", "rsd"),
            ]}
          />
          <ResultFigure name="recovery" height={300} />
        </Pair>
      )}
    </Section>
  );
}
