import { Badge, Text } from "@mantine/core";
import type { ReactNode } from "react";

import { type Column, DataTable, field, wholeField } from "@/components/DataTable";
import { ClassName } from "@/components/result/columns";
import { type Result, useResult } from "@/components/result/context";
import { formatRows, rowsOf, SCORE_NAMES, votesColumn } from "@/components/result/predictions";
import { formatNumber } from "@/lib/format";

import { type Entry, formatValue, remarks, UNLIKE, verdict } from "./verdict";

const MOST_SCORE_COLUMNS = 5;
const UNBROKEN = { display: "inline-block", width: "max-content", maxWidth: 160 };

/** A figure that means nothing outside the domain, and is not shown there. */
function inside(header: string, of: (entry: Entry) => string | number | null | undefined) {
  return { header, value: (entry: Entry) => (entry.in_domain ? of(entry) : null) };
}

function classColumns({ classes, score_kind }: Result, entries: Entry[]): Column<Entry>[] {
  const names = classes ?? [];
  const kind = SCORE_NAMES[score_kind ?? "score"];
  const format = (value: number) => value.toFixed(3);
  // Classes with next to no probability or votes are in no order.
  const lowest = score_kind === "probability" || score_kind === "votes" ? 5e-4 : -Infinity;
  const ranked = ({ scores }: Entry, place: number) =>
    names
      .map((name, code) => ({ name, score: scores?.[code] ?? -Infinity }))
      .filter(({ score }) => score > lowest)
      .sort((a, b) => b.score - a.score)[place];
  const runnerUp = (entry: Entry) =>
    ranked(entry, Number(ranked(entry, 0)?.name === entry.predicted));
  const scores =
    names.length <= MOST_SCORE_COLUMNS
      ? names.map((name, code) => inside(`${kind}: ${name}`, (entry) => entry.scores?.[code]))
      : [
          inside(kind, (entry) => entry.scores?.[names.indexOf(String(entry.predicted))]),
          inside("Runner-up", (entry) => runnerUp(entry)?.name),
          inside(`Its ${kind.toLowerCase()}`, (entry) => runnerUp(entry)?.score),
        ];
  return [
    ...votesColumn(entries.filter((entry) => entry.in_domain)).map((column) => ({
      ...column,
      ...inside(column.header, column.value),
    })),
    ...(entries.some((entry) => entry.accepted)
      ? [inside("Accepted by", (entry) => entry.accepted?.join(", ") || null)]
      : []),
    ...scores.map((column) => ({ ...column, format })),
  ];
}

const QUANTITY_COLUMNS: Column<Entry>[] = [
  {
    ...inside("Expected error", (entry) => entry.expected_error),
    help: "The RMSE on held-out samples.",
  },
  {
    ...inside("95% interval", (entry) =>
      entry.interval
        ? `${formatValue(entry.interval.low, entry)}\u00a0to\u00a0${formatValue(entry.interval.high, entry)}`
        : null,
    ),
    help: "As wide as 95% of the errors on held-out samples.",
  },
];

function Verdict({ entry, task }: { entry: Entry; task: Result["task"] }): ReactNode {
  if (!entry.in_domain) {
    return (
      <Badge color="orange" miw="max-content">
        {UNLIKE}
      </Badge>
    );
  }
  return (
    <Text span fw={600}>
      {task === "classification" ? <ClassName name={entry.predicted} /> : verdict(entry, task)}
    </Text>
  );
}

export function VerdictTable({ label, entries }: { label: string; entries: Entry[] }) {
  const { result } = useResult();
  const { task, request } = result;
  const when = (has: (entry: Entry) => unknown, column: Column<Entry>) =>
    entries.some(has) ? [column] : [];
  return (
    <DataTable<Entry>
      label={label}
      rows={entries}
      pageSize={20}
      downloadable={false}
      columns={[
        field("Sample", "sample"),
        ...when((entry) => entry.file && entry.file !== entry.sample, field("File", "file")),
        {
          header: "Rows",
          value: (entry) => formatRows(rowsOf(entry)),
          render: (entry) => <span style={UNBROKEN}>{formatRows(rowsOf(entry))}</span>,
        },
        {
          ...inside(
            task === "exploration" ? "Verdict" : `Predicted ${request.label_column}`,
            (entry) => (task === "regression" ? entry.predicted : verdict(entry, task)),
          ),
          render: (entry) => <Verdict entry={entry} task={task} />,
        },
        ...when((entry) => entry.true !== null, {
          header: task === "regression" ? "Reference" : "Label in the file",
          value: (entry) => entry.true,
          format: (value) => formatNumber(value, 4),
        }),
        ...(task === "classification" ? classColumns(result, entries) : []),
        ...(task === "regression" ? QUANTITY_COLUMNS : []),
        field(
          "Distance",
          "distance",
          "From the training samples. The limit is 1; past 2 no answer is given.",
        ),
        ...when(
          (entry) => entry.n_filled,
          wholeField("Filled in", "n_filled", "Missing values, filled in from the training rows."),
        ),
        ...when(remarks, {
          header: "Remarks",
          value: (entry) => remarks(entry) || null,
          render: (entry) => <div style={{ minWidth: 140 }}>{remarks(entry)}</div>,
        }),
      ]}
    />
  );
}
