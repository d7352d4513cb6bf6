import { useMemo } from "react";

import { Pair, Section } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { byUnit, MetricsTable } from "@/components/result/MetricsTable";
import { ClassFigures, Performance } from "@/components/result/Performance";
import { scoredSets } from "@/components/result/predictions";
import { SelectionProvider, useSelection } from "@/components/result/selection";
import type { Schemas } from "@/lib/client";

import type { Entry } from "./verdict";
import { VerdictTable } from "./VerdictTable";

export function ExternalTest(props: { id: string; test: Schemas["ExternalTest"]; rows: Entry[] }) {
  const { id, test, rows } = props;
  const { cv, classes } = useResult().result;
  const sets = useMemo(() => scoredSets("external", test), [test]);
  const nClasses = (classes?.length ?? 0) + test.unknown_classes.length;
  // These rows are not the analysed table's, so they get a selection of their own.
  return (
    <SelectionProvider>
      <MetricsTable
        title="External test"
        columns={[
          ...byUnit("External", test, "test", {
            sample:
              "one answer for each labelled sample of this file, whether or not it is like the training samples.",
            row: "each labelled row, whether or not it is like the training samples.",
          }),
          {
            header: "CV",
            source: "cv",
            help: "what cross-validation led us to expect.",
            figures: (test.per_sample && cv?.per_sample) ?? cv?.pooled,
          },
        ]}
      />
      <Pair minWidth={Math.max(520, 24 * nClasses + 80)}>
        <Performance sets={sets} source="external" prediction={id} />
        <ClassFigures sets={sets} />
      </Pair>

      <Selected rows={rows} />
    </SelectionProvider>
  );
}

function Selected({ rows }: { rows: Entry[] }) {
  const entries = rows.filter(useSelection().includes);
  return (
    entries.length > 0 && (
      <Section title="Selected rows">
        <VerdictTable label="Selected rows" entries={entries} />
      </Section>
    )
  );
}
