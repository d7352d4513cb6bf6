import { useMemo } from "react";

import { Section } from "@/components/Page";
import { ResultContext, useResult } from "@/components/result/context";
import { MetricsTable } from "@/components/result/MetricsTable";
import { Pair } from "@/components/result/Pair";
import { ClassFigures, Performance } from "@/components/result/Performance";
import { scoredSets } from "@/components/result/predictions";
import { SelectionProvider, useSelection } from "@/components/result/selection";
import type { Schemas } from "@/lib/client";

import type { Entry } from "./verdict";
import { VerdictTable } from "./VerdictTable";

export function ExternalTest({ test, rows }: { test: Schemas["ExternalTest"]; rows: Entry[] }) {
  const view = useResult();
  const { cv } = view.result;
  const sets = useMemo(() => scoredSets("External test", test), [test]);
  const withUnknown = useMemo(() => {
    const classes = view.result.classes?.concat(test.unknown_classes) ?? null;
    return { ...view, result: { ...view.result, classes } };
  }, [view, test]);
  // These rows are not the analysed table's, so they get a selection of their own.
  return (
    <ResultContext value={withUnknown}>
      <SelectionProvider>
        <MetricsTable
          title="External test"
          columns={[
            {
              header: "External, per sample",
              help: "one answer for each labelled sample of this file, whether or not it is like the training samples.",
              figures: test.per_sample,
              strong: true,
            },
            {
              header: "External, pooled",
              help: "each labelled row.",
              figures: sets.some(({ unit }) => unit === "row") ? test.pooled : null,
            },
            {
              header: "CV",
              help: "what cross-validation led us to expect.",
              figures: (test.per_sample && cv?.per_sample) ?? cv?.pooled,
            },
          ]}
        />
        <Pair minWidth={Math.max(520, 24 * (withUnknown.result.classes?.length ?? 0) + 80)}>
          <Performance sets={sets} note="The final model on the labelled rows of this file." />
          <ClassFigures sets={sets} />
        </Pair>
        <ResultContext value={view}>
          <Selected rows={rows} />
        </ResultContext>
      </SelectionProvider>
    </ResultContext>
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
