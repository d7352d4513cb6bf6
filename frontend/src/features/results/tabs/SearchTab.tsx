import { Text } from "@mantine/core";

import { type Column, field, TableSection, wholeField } from "@/components/DataTable";
import { PageLink } from "@/components/kit";
import { Pair, Section } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { useMetrics } from "@/components/result/metrics";
import { ResultFigure } from "@/components/result/ResultFigure";
import { formatParameter, labelOf } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { formatInteger, formatMetric, unbroken } from "@/lib/format";

import { dialogAddress } from "../AnalysisMenu";
import { parameterLabel } from "../parameters";

type Ranked = Schemas["SearchCandidate"] & { rank: number };

export function SearchTab() {
  const view = useResult();
  const { analysis, catalog, experiment, result } = view;
  const { search, cv } = result;
  const metric = useMetrics().find(({ name }) => name === search?.metric);
  if (!search || !metric) return null;

  const rows = search.candidates.map((each, index) => ({ ...each, rank: index + 1 }));
  const leading = rows.slice(0, 10).flatMap(({ score }) => score ?? []);
  const methodOf = ({ method }: Ranked) => labelOf(catalog.methods, method);
  const settingsOf = ({ params }: Ranked) =>
    Object.entries(params)
      .map(([name, value]) => `${parameterLabel(view, name)} ${formatParameter(value)}`)
      .join(", ");
  const won = `In how many of the ${formatInteger(cv?.folds.length)} training folds the search chose it.`;
  const open: Column<Ranked> = {
    header: "",
    render: (row) => (
      <PageLink
        to={`${dialogAddress(analysis)}&candidate=${row.rank}`}
        aria-label={`Open in the dialog: ${methodOf(row)}, ${row.recipe}`}
      >
        Open
      </PageLink>
    ),
  };
  const columns: Column<Ranked>[] = [
    wholeField("Rank", "rank"),
    field("Recipe", "recipe"),
    { header: "Method", value: methodOf },
    {
      header: "Settings",
      value: settingsOf,
      render: (row) => unbroken(settingsOf(row)),
    },
    {
      header: metric.label,
      help: "In the search's own folds. It ranks the candidates, and is not a figure to report.",
      value: ({ score }) => score,
      format: (value) => formatMetric(metric, value, leading),
    },
    ...(cv ? [wholeField("Folds won", "n_wins", won)] : []),
    ...(experiment.can_edit ? [open] : []),
  ];
  return (
    <>
      <Section title="What the search found">
        <Text maw={900}>{search.summary}</Text>
      </Section>
      <Pair minWidth={760}>
        <TableSection
          title="Candidates"
          description="Ranked on all rows. A near tie goes to the simpler, so the first need not have the best score."
          pageSize={10}
          {...{ rows, columns }}
        />
        <ResultFigure name="search" />
      </Pair>
    </>
  );
}
