import { Badge, Button, Group, Paper, Text } from "@mantine/core";
import { useState } from "react";

import { field } from "@/components/DataTable";
import { PlainButton, Prose } from "@/components/kit";
import { Pair, Section } from "@/components/Page";
import { pointColumns } from "@/components/result/columns";
import { Computed } from "@/components/result/Computed";
import { useResult } from "@/components/result/context";
import { LinesTable } from "@/components/result/LinesTable";
import { formatRows, rowsOf } from "@/components/result/predictions";
import { type Line, MOST_LINES, useDiagnostics, useLines } from "@/components/result/queries";
import { ResultFigure } from "@/components/result/ResultFigure";
import { SELECT_COLUMN, useSelection } from "@/components/result/selection";
import { Empty } from "@/components/States";
import type { Schemas } from "@/lib/client";
import { count, listing } from "@/lib/format";

type Outliers = Schemas["Outliers"];

export function OutliersTab() {
  return (
    <Computed query={useDiagnostics()} label="Looking for outliers">
      {({ outliers }) =>
        outliers ? <OutlierViews outliers={outliers} /> : <Empty title="The features do not vary" />
      }
    </Computed>
  );
}

function OutlierViews({ outliers }: { outliers: Outliers }) {
  const { request } = useResult().result;
  const selection = useSelection();
  // Whichever came last: a selected point, or a line's button.
  const selected = [...selection.rows].at(-1);
  const [asked, setAsked] = useState<{ line: Line; after?: number }>();
  const picked = useLines("distances", { row: selected, limit: 1 }).data?.result?.items[0];
  const worst = useLines("distances", { limit: 1 }).data?.result?.items[0];
  const shown = (asked?.after === selected ? asked?.line : undefined) ?? picked ?? worst;
  const row = shown && rowsOf(shown)[0];

  const verdict = ({ flag }: Line) =>
    flag?.is_outlier ? "Outlier" : flag ? "Past a limit" : "Within";
  return (
    <>
      <Finding withinClasses={outliers.within_classes} />
      <Pair>
        <ResultFigure name="influence" height={420} />
        {shown && <ResultFigure key={row} name="contributions" options={{ row }} height={420} />}
      </Pair>
      <Section title="T² and Q by row" description="The most unusual rows come first.">
        <LinesTable
          name="distances"
          label="T² and Q by row"
          pageSize={10}
          columns={[
            ...pointColumns(request.label_column),
            {
              header: "Verdict",
              order: "flag",
              value: verdict,
              render: (line) =>
                line.flag?.is_outlier ? (
                  <Badge color="orange" miw="max-content">
                    Outlier
                  </Badge>
                ) : (
                  verdict(line)
                ),
            },
            {
              header: "Largest contribution",
              order: "feature",
              help: "To T² and Q together, each over its limit. A wild value lies very far from all others of its feature.",
              value: ({ flag }) =>
                flag?.has_wild_value ? `${flag.feature} (wild value)` : flag?.feature,
            },
            field("T²", "t2"),
            field("Q", "q"),
            field("Times the limit", "excess", "The larger of T² and Q, each over its 95% limit."),
            {
              header: "Contributions",
              render: (line) => (
                <Button
                  size="compact-xs"
                  variant={rowsOf(line)[0] === row ? "light" : "default"}
                  aria-label={`Show the contributions of ${line.sample}, row ${formatRows(rowsOf(line))}`}
                  aria-pressed={rowsOf(line)[0] === row}
                  onClick={() => setAsked({ line, after: selected })}
                >
                  Show
                </Button>
              ),
            },
            SELECT_COLUMN,
          ]}
        />
      </Section>
    </>
  );
}

function Finding({ withinClasses }: { withinClasses: boolean }) {
  const { add } = useSelection();
  const found = useLines("distances", { only: "outliers", limit: MOST_LINES }).data?.result;
  if (!found) return null;
  const outliers = found.items;
  const nPast = found.n_unusual - found.total;
  const other = outliers.length > 0 ? "other " : "";
  const names = [...new Set(outliers.map((line) => line.sample))];
  return (
    <Paper component="section" aria-label="Outliers" withBorder p="md">
      <Group justify="space-between" wrap="nowrap">
        <div>
          <Prose size="lg">
            {outliers.length === 0
              ? `None of the ${count(found.n_all, "row")} stands out as an outlier.`
              : `${count(found.total, "row stands", "rows stand")} out from the rest, in ${names.length > 1 ? "samples" : "sample"} ${listing(names, 12)}.`}
          </Prose>
          <Text c="dimmed">
            {withinClasses && "Each row is judged against its own class. "}
            {outliers.length > 0 && "See what sets a row apart before you exclude it. "}
            {nPast === 0
              ? `No ${other}row lies`
              : count(nPast, `${other}row lies`, `${other}rows lie`)}{" "}
            past a 95% limit; chance alone puts about one row in ten there.
          </Text>
        </div>
        {outliers.length > 0 && (
          <PlainButton flex="none" onClick={() => add(outliers.flatMap(rowsOf).reverse())}>
            Select the outliers
          </PlainButton>
        )}
      </Group>
    </Paper>
  );
}
