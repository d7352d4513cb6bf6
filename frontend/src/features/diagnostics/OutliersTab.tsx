import { Badge, Button, Group, Paper, Text } from "@mantine/core";
import { useMemo, useState } from "react";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { pointColumns } from "@/components/result/columns";
import { Computed } from "@/components/result/Computed";
import { useResult } from "@/components/result/context";
import { Pair } from "@/components/result/Pair";
import { formatRows, type Point, rowsOf } from "@/components/result/predictions";
import { useDiagnostics } from "@/components/result/queries";
import { ResultFigure } from "@/components/result/ResultFigure";
import { SELECT_COLUMN, useSelection } from "@/components/result/selection";
import { Empty } from "@/components/States";
import type { Schemas } from "@/lib/client";
import { count, listing } from "@/lib/format";

type Outliers = Schemas["Outliers"];
type Line = Point & { t2: number; q: number; excess: number; flag?: Schemas["FlaggedRow"] };

export function OutliersTab() {
  return (
    <Computed query={useDiagnostics()} label="Looking for outliers">
      {({ outliers }) =>
        outliers ? <OutlierViews outliers={outliers} /> : <Empty title="The features do not vary" />
      }
    </Computed>
  );
}

/** Every training row, the most unusual first. */
function toLines(points: Point[], { t2, q, limits, flagged }: Outliers): Line[] {
  const flags = new Map(flagged.map((flag) => [flag.index, flag]));
  const rank = ({ flag }: Line) =>
    flag ? Number(flag.is_outlier) + Number(flag.has_wild_value) : 0;
  return points
    .map((point, index): Line => {
      const own = { t2: t2[index] ?? 0, q: q[index] ?? 0 };
      const excess = Math.max(own.t2 / limits.t2, own.q / (limits.q ?? Infinity));
      return { ...point, ...own, excess, flag: flags.get(index) };
    })
    .sort((a, b) => rank(b) - rank(a) || b.excess - a.excess);
}

function OutlierViews({ outliers }: { outliers: Outliers }) {
  const { training_predictions: points, request } = useResult().result;
  const selection = useSelection();
  const lines = useMemo(() => toLines(points, outliers), [points, outliers]);
  // Whichever came last: a selected point, or a line's button.
  const selected = [...selection.rows].at(-1);
  const [asked, setAsked] = useState<{ line: Line; after?: number }>();
  const shown =
    (asked?.after === selected ? asked?.line : undefined) ??
    lines.find((line) => selected !== undefined && rowsOf(line).includes(selected)) ??
    lines[0];
  const row = shown && rowsOf(shown)[0];

  const verdict = ({ flag }: Line) =>
    flag?.is_outlier ? "Outlier" : flag ? "Past a limit" : "Within";
  return (
    <>
      <Finding lines={lines} withinClasses={outliers.within_classes} />
      <Pair>
        <ResultFigure name="influence" height={420} />
        {shown && <ResultFigure key={row} name="contributions" options={{ row }} height={420} />}
      </Pair>
      <Section title="T² and Q by row" description="The most unusual rows come first.">
        <DataTable<Line>
          label="T² and Q by row"
          rows={lines}
          pageSize={10}
          columns={[
            ...pointColumns(request.label_column),
            {
              header: "Verdict",
              value: verdict,
              render: (line) =>
                line.flag?.is_outlier ? <Badge color="orange">Outlier</Badge> : verdict(line),
            },
            {
              header: "Largest contribution",
              help: "To T² and Q together, each over its limit. A wild value lies very far from all others of its feature.",
              value: ({ flag }) =>
                flag?.has_wild_value ? `${flag.feature} (wild value)` : flag?.feature,
            },
            { header: "T²", value: (line) => line.t2 },
            { header: "Q", value: (line) => line.q },
            {
              header: "Times the limit",
              help: "The larger of T² and Q, each over its 95% limit.",
              value: (line) => line.excess,
            },
            {
              header: "Contributions",
              render: (line) => (
                <Button
                  size="compact-xs"
                  variant={line === shown ? "light" : "default"}
                  aria-label={`Show the contributions of ${line.sample}, row ${formatRows(rowsOf(line))}`}
                  aria-pressed={line === shown}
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

function Finding({ lines, withinClasses }: { lines: Line[]; withinClasses: boolean }) {
  const { add } = useSelection();
  const outliers = lines.filter((line) => line.flag?.is_outlier);
  const nPast = lines.filter((line) => line.flag).length - outliers.length;
  const other = outliers.length > 0 ? "other " : "";
  const names = [...new Set(outliers.map((line) => line.sample))];
  return (
    <Paper component="section" aria-label="Outliers" withBorder p="md">
      <Group justify="space-between" wrap="nowrap">
        <div>
          <Text size="lg" style={{ overflowWrap: "anywhere" }}>
            {outliers.length === 0
              ? `None of the ${count(lines.length, "row")} stands out as an outlier.`
              : `${count(outliers.length, "row stands", "rows stand")} out from the rest, in ${names.length > 1 ? "samples" : "sample"} ${listing(names, 12)}.`}
          </Text>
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
          <Button
            flex="none"
            variant="default"
            onClick={() => add(outliers.flatMap(rowsOf).reverse())}
          >
            Select the outliers
          </Button>
        )}
      </Group>
    </Paper>
  );
}
