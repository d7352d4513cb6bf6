import { field, oneLine } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { shortened } from "@/components/plot/fitting";
import { classColumn } from "@/components/result/columns";
import { useResult } from "@/components/result/context";
import { LinesTable } from "@/components/result/LinesTable";
import { SELECT_COLUMN } from "@/components/result/selection";
import type { Schemas } from "@/lib/client";

/** The samples with any wrong out-of-fold prediction, those that were wrong most often first. */
export function WrongSamples({ cv }: { cv: Schemas["CrossValidation"] }) {
  const { result } = useResult();
  const classes = result.classes ?? [];
  const short = shortened(classes, 17);
  const takenFor = ({ taken_for }: Schemas["RowLine"]) =>
    taken_for?.map((name) => short[classes.indexOf(name)] ?? name).join(", ");
  const counted = cv.n_repeats > 1 ? "predictions" : "rows";
  return (
    <Section
      title="Which samples were wrong"
      description={`Samples with any wrong ${counted} in cross-validation, even if most were right.`}
    >
      <LinesTable
        name="samples"
        options={{ only: "wrong" }}
        label="Which samples were wrong"
        pageSize={Math.max(8, Math.min(25, classes.length))}
        empty="None: every row was assigned to its own class."
        columns={[
          field("Sample", "sample"),
          classColumn("True class", "true"),
          {
            ...oneLine("Taken for", ({ taken_for }) => taken_for?.join(", "), takenFor),
            help: "The most frequent first.",
            order: "taken_for",
          },
          {
            header: `Wrong ${counted}`,
            value: (each) => `${each.n_wrong} of ${each.n}`,
            order: "n_wrong",
          },
          SELECT_COLUMN,
        ]}
      />
    </Section>
  );
}
