import { Box, Stack, Text, UnstyledButton } from "@mantine/core";
import { type CSSProperties, type ReactNode, useState } from "react";

import { DataTable } from "@/components/DataTable";
import { DownloadButton } from "@/components/DownloadButton";
import { Section } from "@/components/Page";
import { ACCENT, ALERT } from "@/components/plot/classStyle";
import type { Schemas } from "@/lib/client";
import { downloadCsv } from "@/lib/download";
import { count } from "@/lib/format";

import classes from "./ConfusionMatrix.module.css";
import { useResult } from "./context";
import { formatRows, rowsOf, type Scored, UNASSIGNED } from "./predictions";
import { SELECT_COLUMN } from "./selection";

const MOST_DRAWN_CLASSES = 60;

interface Props {
  title: string;
  description: string;
  scored: Scored;
  metrics: Schemas["ClassMetrics"];
  actions?: ReactNode;
}

interface Cell {
  truth: string;
  /** Null where no class accepted it. */
  predicted: string | null;
}

/** True class by predicted class. A cell lists its samples when clicked. */
export function ConfusionMatrix({ title, description, scored, metrics, actions }: Props) {
  const names = useResult().result.classes ?? [];
  const [open, setOpen] = useState<Cell>();
  const rejects = metrics.unassigned.some((n) => n > 0);
  const answers = rejects ? [...names, null] : names;
  const lines = names.map((truth, index) => {
    const counts = [
      ...(metrics.confusion_matrix[index] ?? []),
      ...(rejects ? [metrics.unassigned[index] ?? 0] : []),
    ];
    return { truth, counts, total: counts.reduce((sum, n) => sum + n, 0) };
  });
  const dense = answers.length > 10;
  const width = dense ? 22 : answers.length > 5 ? 44 : 84;
  const upright = names.some((name) => 7 * name.length > width + 8);
  const sizes = { "--cell-width": `${width}px`, "--cell-height": `${Math.min(width, 44)}px` };
  const save = () => {
    const header = ["True class", ...answers.map((name) => name ?? UNASSIGNED)];
    downloadCsv([header, ...lines.map(({ truth, counts }) => [truth, ...counts])], title);
  };

  return (
    <Section title={title} description={description} actions={actions}>
      {names.length > MOST_DRAWN_CLASSES ? (
        <Text>
          With {names.length} classes the matrix is too large to read here. Download it to see it
          whole.
        </Text>
      ) : (
        <Box style={{ overflow: "auto" }} mah={900}>
          <table
            aria-label={title}
            className={`${classes.matrix} ${dense ? classes.dense : ""}`}
            style={sizes as CSSProperties}
          >
            <thead>
              <tr>
                <td />
                <th scope="colgroup" colSpan={answers.length} className={classes.axis}>
                  Predicted class
                </th>
              </tr>
              <tr>
                <th
                  scope="col"
                  className={classes.axis}
                  style={{ textAlign: "right", verticalAlign: "bottom" }}
                >
                  True class
                </th>
                {answers.map((name, index) => (
                  <th
                    key={index}
                    scope="col"
                    title={name ?? undefined}
                    className={upright ? classes.upright : undefined}
                  >
                    <span>{name ?? UNASSIGNED}</span>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {lines.map(({ truth, counts, total }) => (
                <tr key={truth}>
                  <th scope="row" title={truth}>
                    {truth}
                  </th>
                  {answers.map((predicted, index) => {
                    const n = counts[index] ?? 0;
                    const pressed = open?.truth === truth && open.predicted === predicted;
                    const tint = {
                      "--hue": truth === predicted ? ACCENT : ALERT,
                      "--share": `${20 + (45 * n) / total}%`,
                    };
                    return (
                      <td key={index}>
                        {n === 0 ? (
                          <Text span className={classes.cell} fz="inherit" c="dimmed">
                            {dense ? "" : 0}
                          </Text>
                        ) : (
                          <UnstyledButton
                            className={classes.cell}
                            style={tint}
                            aria-label={`${count(n, scored.unit)} of ${truth} predicted as ${predicted ?? UNASSIGNED}`}
                            aria-pressed={pressed}
                            onClick={() => setOpen(pressed ? undefined : { truth, predicted })}
                          >
                            {n}
                          </UnstyledButton>
                        )}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        </Box>
      )}
      <DownloadButton ml="auto" name={title} onClick={save} />
      {open && <CellSamples cell={open} scored={scored} />}
    </Section>
  );
}

function CellSamples({ cell, scored }: { cell: Cell; scored: Scored }) {
  const title = `${cell.truth} predicted as ${cell.predicted ?? UNASSIGNED}`;
  const inCell = scored.predictions.filter(
    (each) => each.true === cell.truth && each.predicted === cell.predicted,
  );
  const samples = [...Map.groupBy(inCell, ({ sample }) => sample)].map(([sample, each]) => ({
    sample,
    n: each.length,
    row: null,
    rows: [...new Set(each.flatMap(rowsOf))],
  }));
  return (
    <Stack gap={4}>
      <Text fw={600}>{title}</Text>
      <DataTable<(typeof samples)[number]>
        label={title}
        rows={samples}
        pageSize={8}
        empty="None."
        columns={[
          { header: "Sample", value: ({ sample }) => sample },
          { header: "Rows", value: ({ rows }) => formatRows(rows) },
          ...(inCell.length > samples.length
            ? [{ header: "Count", value: ({ n }: { n: number }) => n, format: String }]
            : []),
          SELECT_COLUMN,
        ]}
      />
    </Stack>
  );
}
