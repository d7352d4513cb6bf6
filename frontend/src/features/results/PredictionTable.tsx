import { Badge } from "@mantine/core";
import { useMemo, useState } from "react";

import type { Column } from "@/components/DataTable";
import { Tick } from "@/components/inputs";
import { Section } from "@/components/Page";
import { classColumn, pointColumns } from "@/components/result/columns";
import { type Result, useResult } from "@/components/result/context";
import { LinesTable } from "@/components/result/LinesTable";
import { useUnit } from "@/components/result/Performance";
import {
  isWrong,
  type Prediction,
  residual,
  SCORE_NAMES,
  type Scored,
  trainingSet,
  UNASSIGNED,
  validatedSets,
  votesColumn,
} from "@/components/result/predictions";
import { useLines } from "@/components/result/queries";
import { SELECT_COLUMN } from "@/components/result/selection";
import { count, formatInteger, formatNumber } from "@/lib/format";

const MOST_SCORE_COLUMNS = 6;
const PAGE_SIZE = 20;

function classColumns({ classes, score_kind }: Result, all: Prediction[]): Column<Prediction>[] {
  const [sample] = all;
  const names = classes ?? [];
  const kind = SCORE_NAMES[score_kind ?? "score"];
  const format = (value: number) => value.toFixed(3);
  const score = (
    header: string,
    order: string | number,
    of: (each: Prediction) => Prediction["true"],
  ): Column<Prediction> => ({
    header: `${kind}: ${header}`,
    order: `scores.${order}`,
    help: "Higher speaks for the class.",
    value: (each) => each.scores?.[names.indexOf(String(of(each)))],
    format,
  });
  const scores =
    names.length <= MOST_SCORE_COLUMNS
      ? names.map((name, index) => score(name, index, () => name))
      : [
          score("true class", "true", (each) => each.true),
          score("predicted class", "predicted", (each) => each.predicted),
        ];
  return [
    classColumn("True class", "true"),
    {
      ...classColumn("Predicted class", "predicted"),
      value: (each) => each.predicted ?? UNASSIGNED,
    },
    {
      header: "Verdict",
      order: "wrong",
      value: (each) => (isWrong(each) ? "Wrong" : "Right"),
      render: (each) =>
        isWrong(each) ? (
          <Badge color="orange" miw="max-content">
            Wrong
          </Badge>
        ) : (
          "Right"
        ),
    },
    ...votesColumn(all),
    ...(sample?.accepted
      ? [
          {
            header: "Accepted by",
            order: "accepted",
            value: (each: Prediction) => each.accepted?.join(", ") || null,
          },
        ]
      : []),
    ...(sample?.scores ? scores : []),
  ];
}

const fourDigits = (value: number) => formatNumber(value, 4);
const QUANTITY_COLUMNS: Column<Prediction>[] = [
  { header: "Reference", order: "true", value: (each) => each.true, format: fourDigits },
  { header: "Predicted", order: "predicted", value: (each) => each.predicted, format: fourDigits },
  { header: "Residual", order: "residual", value: residual, help: "Predicted minus reference." },
];

/** Every prediction, the worst first. */
export function PredictionTable({ sets }: { sets: Scored[] }) {
  const { result } = useResult();
  const { scored, control } = useUnit(sets);
  const [onlyWrong, setOnlyWrong] = useState(false);
  const options = { source: scored?.origin, unit: scored?.unit };
  const counts = useLines("predictions", { ...options, limit: PAGE_SIZE, offset: 0 }, !!scored).data
    ?.result;
  if (!scored) return null;

  const classifies = result.task === "classification";
  const title = `${scored.source}: predictions`;
  const repeated = scored.origin === "cross_validation" && result.request.cv_repeats > 1;
  const counted = (header: string, key: "fold" | "repeat"): Column<Prediction> => ({
    header,
    value: (each) => (each[key] === null ? null : each[key] + 1),
    format: String,
    order: key,
  });
  const total = count(counts?.n_all ?? 0, repeated ? "prediction" : scored.unit);
  const wrong = formatInteger(counts?.n_unusual ?? 0);
  const combined = scored.unit === "sample" && sets.length > 1;
  const description = classifies
    ? `${wrong} of ${total} wrong, listed first.${combined ? " A sample's verdict is the majority of its replicates; its scores are their means." : ""}`
    : `The largest errors come first.${combined ? " A sample's prediction is the mean of its replicates." : ""}`;
  return (
    <Section
      title={title}
      description={counts && description}
      actions={
        <>
          {classifies && (
            <Tick label="Only the wrong ones" checked={onlyWrong} onChange={setOnlyWrong} />
          )}
          {control}
        </>
      }
    >
      <LinesTable
        name="predictions"
        options={{ ...options, only: onlyWrong ? "wrong" : undefined }}
        label={title}
        pageSize={PAGE_SIZE}
        empty="None was wrong."
        columns={(shown) => [
          ...pointColumns(),
          ...(classifies ? classColumns(result, shown) : QUANTITY_COLUMNS),
          ...(shown[0]?.fold == null ? [] : [counted("Fold", "fold")]),
          ...(repeated ? [counted("Repeat", "repeat")] : []),
          SELECT_COLUMN,
        ]}
      />
    </Section>
  );
}

export function SamplesTab() {
  const { result } = useResult();
  const sets = useMemo(
    () => (result.cv ? validatedSets(result) : [trainingSet(result) ?? []].flat()),
    [result],
  );
  return <PredictionTable sets={sets} />;
}
