import { Text } from "@mantine/core";
import { useMemo } from "react";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { ClassName } from "@/components/result/ClassName";
import { useResult } from "@/components/result/context";
import { formatLabel, isWrong, rowsOf } from "@/components/result/predictions";
import { SELECT_COLUMN } from "@/components/result/selection";
import type { Schemas } from "@/lib/client";

/** The samples with any wrong out-of-fold prediction, those that were wrong most often first. */
export function WrongSamples({ cv }: { cv: Schemas["CrossValidation"] }) {
  const { result } = useResult();
  const samples = useMemo(() => {
    const groups = Map.groupBy(cv.predictions, (each) => JSON.stringify([each.sample, each.true]));
    return [...groups.values()]
      .flatMap((all) => {
        const wrong = all.filter(isWrong);
        const takenFor = [...Map.groupBy(wrong, (each) => formatLabel(each.predicted))]
          .sort(([, a], [, b]) => b.length - a.length)
          .map(([name]) => name)
          .join(", ");
        const rows = [...new Set(all.flatMap(rowsOf))];
        return wrong[0] ? { ...wrong[0], rows, takenFor, wrong: wrong.length, of: all.length } : [];
      })
      .sort((a, b) => b.wrong / b.of - a.wrong / a.of);
  }, [cv]);
  const counted = cv.n_repeats > 1 ? "predictions" : "rows";
  return (
    <Section
      title="Which samples were wrong"
      description={`Samples with any wrong ${counted} in cross-validation, even if most were right.`}
    >
      <DataTable<(typeof samples)[number]>
        label="Which samples were wrong"
        rows={samples}
        pageSize={Math.max(8, Math.min(25, result.classes?.length ?? 0))}
        empty="None: every row was assigned to its own class."
        columns={[
          { header: "Sample", value: (each) => each.sample },
          {
            header: "True class",
            value: (each) => each.true,
            render: (each) => <ClassName name={each.true} />,
          },
          {
            header: "Taken for",
            help: "The most frequent first.",
            value: (each) => each.takenFor,
            render: ({ takenFor }) => (
              <Text lineClamp={1} title={takenFor}>
                {takenFor}
              </Text>
            ),
          },
          { header: `Wrong ${counted}`, value: (each) => `${each.wrong} of ${each.of}` },
          SELECT_COLUMN,
        ]}
      />
    </Section>
  );
}
