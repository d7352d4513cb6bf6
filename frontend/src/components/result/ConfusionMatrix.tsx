import { Box, Group, Stack, Text, UnstyledButton } from "@mantine/core";
import { type CSSProperties, type ReactNode, useState } from "react";

import { DownloadButton } from "@/components/kit";
import { Section } from "@/components/Page";
import type { Description } from "@/components/plot/described";
import { FigureDownloads } from "@/components/plot/FigureDownloads";
import { shortened } from "@/components/plot/fitting";
import { downloadCsv } from "@/lib/download";
import { count, formatPercent } from "@/lib/format";

import { pointColumns } from "./columns";
import { Computed } from "./Computed";
import classes from "./ConfusionMatrix.module.css";
import { LinesTable } from "./LinesTable";
import { type Scored, UNASSIGNED } from "./predictions";
import { type FigureOptions, type Line, useFigure } from "./queries";
import { SELECT_COLUMN } from "./selection";

const MOST_DRAWN_CLASSES = 60;
const LONGEST_NAME = 19;
const MARGIN = "% correct";

interface Props {
  options: FigureOptions;
  scored: Scored;
  actions?: ReactNode;
}

interface Cell {
  truth: string;
  /** Null where no class accepted it. */
  predicted: string | null;
}

/** True class by predicted class. A cell lists its samples when clicked. */
export function ConfusionMatrix(props: Props) {
  return (
    <Computed query={useFigure("confusion", props.options)} label="Counting" height={300}>
      {(description) => (
        <MatrixTable key={description.caption} {...props} description={description} />
      )}
    </Computed>
  );
}

/** A table rather than a plot, so that a keyboard and a screen reader reach every cell. */
function MatrixTable({
  description,
  scored,
  actions,
  options,
}: Props & { description: Description }) {
  const { title, caption, x, y, marks, color_scale } = description;
  const [open, setOpen] = useState<Cell>();
  const matrix = marks.find((mark) => mark.kind === "matrix");
  const names = y.ticks?.map(({ text }) => text) ?? [];
  const answers = x.ticks?.map(({ at }) => names[at] ?? null) ?? [];
  const lines = names.map((truth, index) => ({
    truth,
    counts: matrix?.counts[index] ?? [],
    shades: matrix?.shades[index] ?? [],
    correct: matrix?.correct?.[index] ?? null,
  }));
  const short = shortened(names, LONGEST_NAME);
  const dense = answers.length > 10;
  const width = dense ? 22 : answers.length > 5 ? 44 : 84;
  const upright = names.some((name) => 7 * name.length > width + 8);
  const sizes = { "--cell-width": `${width}px`, "--cell-height": `${Math.min(width, 44)}px` };
  const save = () => {
    const header = [y.title, ...answers.map((name) => name ?? UNASSIGNED), MARGIN];
    const body = lines.map((line) => [
      line.truth,
      ...line.counts,
      line.correct && 100 * line.correct,
    ]);
    downloadCsv([header, ...body], title);
  };

  return (
    <Section title={title} description={`${caption} Click a cell to list them.`} actions={actions}>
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
                  {x.title}{" "}
                </th>
              </tr>
              <tr>
                <th
                  scope="col"
                  className={classes.axis}
                  style={{ textAlign: "right", verticalAlign: "bottom" }}
                >
                  {y.title}{" "}
                </th>
                {answers.map((name, index) => (
                  <th
                    key={index}
                    scope="col"
                    title={name ?? undefined}
                    aria-label={name ?? undefined}
                    className={upright ? classes.upright : undefined}
                  >
                    <span>{name === null ? UNASSIGNED : short[names.indexOf(name)]}</span>
                  </th>
                ))}
                <th scope="col" className={`${classes.axis} ${classes.margin}`}>
                  {MARGIN}
                </th>
              </tr>
            </thead>
            <tbody>
              {lines.map(({ truth, counts, shades, correct }, at) => (
                <tr key={truth}>
                  <th scope="row" title={truth} aria-label={truth}>
                    {short[at]}
                  </th>
                  {answers.map((predicted, index) => {
                    const n = counts[index] ?? 0;
                    const pressed = open?.truth === truth && open.predicted === predicted;
                    const shade = shades[index] ?? 0;
                    const tint = {
                      "--hue": color_scale?.colors.at(shade > 0 ? -1 : 0),
                      "--share": `${100 * Math.abs(shade)}%`,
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
                  <td className={classes.margin}>{formatPercent(correct)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Box>
      )}
      <Group gap={0} justify="end">
        <DownloadButton name={title} onClick={save} />
        <FigureDownloads description={description} />
      </Group>
      {open && <CellSamples cell={open} scored={scored} prediction={options.prediction} />}
    </Section>
  );
}

function CellSamples(props: { cell: Cell; scored: Scored } & Pick<FigureOptions, "prediction">) {
  const { cell, scored, prediction } = props;
  const title = `${cell.truth} predicted as ${cell.predicted ?? UNASSIGNED}`;
  const { origin: source, unit } = scored;
  return (
    <Stack gap={4}>
      <Text fw={600}>{title}</Text>
      <LinesTable
        name="samples"
        options={{ source, unit, prediction, true: cell.truth, predicted: cell.predicted ?? "" }}
        label={title}
        pageSize={8}
        empty="None."
        columns={(shown) => [
          ...pointColumns(),
          ...(shown.some(({ n }) => n !== 1)
            ? [{ header: "Count", value: ({ n }: Line) => n, format: String, order: "n" }]
            : []),
          SELECT_COLUMN,
        ]}
      />
    </Stack>
  );
}
