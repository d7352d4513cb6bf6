import { Badge, Checkbox } from "@mantine/core";
import { useMemo, useState } from "react";

import { type Column, DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { ClassName } from "@/components/result/ClassName";
import { pointColumns } from "@/components/result/columns";
import { type Result, useResult } from "@/components/result/context";
import { useUnit } from "@/components/result/Performance";
import {
  isWrong,
  type Prediction,
  residual,
  SCORE_NAMES,
  type Scored,
  UNASSIGNED,
  votesColumn,
} from "@/components/result/predictions";
import { SELECT_COLUMN } from "@/components/result/selection";
import { count, formatNumber } from "@/lib/format";

const MOST_SCORE_COLUMNS = 6;

function classColumns({ classes, score_kind }: Result, all: Prediction[]): Column<Prediction>[] {
  const [sample] = all;
  const names = classes ?? [];
  const kind = SCORE_NAMES[score_kind ?? "score"];
  const format = (value: number) => value.toFixed(3);
  const score = (
    header: string,
    of: (each: Prediction) => Prediction["true"],
  ): Column<Prediction> => ({
    header: `${kind}: ${header}`,
    help: "Higher speaks for the class.",
    value: (each) => each.scores?.[names.indexOf(String(of(each)))],
    format,
  });
  const scores =
    names.length <= MOST_SCORE_COLUMNS
      ? names.map((name) => score(name, () => name))
      : [
          score("true class", (each) => each.true),
          score("predicted class", (each) => each.predicted),
        ];
  return [
    {
      header: "True class",
      value: (each) => each.true,
      render: (each) => <ClassName name={each.true} />,
    },
    {
      header: "Predicted class",
      value: (each) => each.predicted ?? UNASSIGNED,
      render: (each) => <ClassName name={each.predicted} />,
    },
    {
      header: "Verdict",
      value: (each) => (isWrong(each) ? "Wrong" : "Right"),
      render: (each) => (isWrong(each) ? <Badge color="orange">Wrong</Badge> : "Right"),
    },
    ...votesColumn(all),
    ...(sample?.accepted
      ? [{ header: "Accepted by", value: (each: Prediction) => each.accepted?.join(", ") || null }]
      : []),
    ...(sample?.scores ? scores : []),
  ];
}

const fourDigits = (value: number) => formatNumber(value, 4);
const QUANTITY_COLUMNS: Column<Prediction>[] = [
  { header: "Reference", value: (each) => each.true, format: fourDigits },
  { header: "Predicted", value: (each) => each.predicted, format: fourDigits },
  { header: "Residual", value: residual, help: "Predicted minus reference." },
];

function badness(prediction: Prediction): number {
  return Math.abs(residual(prediction) ?? Number(isWrong(prediction)));
}

/** Every prediction, the worst first. */
export function PredictionTable({ sets }: { sets: Scored[] }) {
  const { result } = useResult();
  const { scored, control } = useUnit(sets);
  const [onlyWrong, setOnlyWrong] = useState(false);
  const rows = useMemo(
    () =>
      (scored?.predictions ?? [])
        .filter((each) => !onlyWrong || isWrong(each))
        .sort((a, b) => badness(b) - badness(a)),
    [scored, onlyWrong],
  );
  if (!scored) return null;

  const classifies = result.task === "classification";
  const title = `${scored.source}: predictions`;
  const [first] = scored.predictions;
  const repeated = scored.predictions.length > scored.metrics.n;
  const counted = (header: string, key: "fold" | "repeat"): Column<Prediction> => ({
    header,
    value: (each) => (each[key] === null ? null : each[key] + 1),
    format: String,
  });
  const wrong = scored.predictions.filter(isWrong).length;
  const total = count(scored.predictions.length, repeated ? "prediction" : scored.unit);
  const combined = scored.unit === "sample" && sets.length > 1;
  const description = classifies
    ? `${wrong} of ${total} wrong, listed first.${combined ? " A sample's verdict is the majority of its replicates; its scores are their means." : ""}`
    : `The largest errors come first.${combined ? " A sample's prediction is the mean of its replicates." : ""}`;
  return (
    <Section
      title={title}
      description={description}
      actions={
        <>
          {classifies && (
            <Checkbox
              size="xs"
              label="Only the wrong ones"
              checked={onlyWrong}
              onChange={(event) => setOnlyWrong(event.target.checked)}
            />
          )}
          {control}
        </>
      }
    >
      <DataTable<Prediction>
        label={title}
        rows={rows}
        pageSize={20}
        empty="None was wrong."
        columns={[
          ...pointColumns(),
          ...(classifies ? classColumns(result, scored.predictions) : QUANTITY_COLUMNS),
          ...(first?.fold == null ? [] : [counted("Fold", "fold")]),
          ...(repeated ? [counted("Repeat", "repeat")] : []),
          SELECT_COLUMN,
        ]}
      />
    </Section>
  );
}
