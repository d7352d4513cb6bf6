import {
  Box,
  Group,
  Loader,
  Paper,
  Stack,
  Text,
  Title,
  useComputedColorScheme,
} from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { type ReactNode, useMemo } from "react";

import { Hint } from "@/components/kit";
import { unbroken } from "@/lib/format";

import { type Description, fromDescription } from "./described";
import { THEMES, type Trace } from "./figure";
import { FigureDownloads } from "./FigureDownloads";
import { HIGHLIGHT } from "./palette";
import { flatten } from "./space";
import { usePlotly } from "./usePlotly";
import { useTurning } from "./useTurning";

interface Props {
  description: Description;
  /** Of the rows that points stand for. They are ringed; a click or a lasso changes them. */
  selection?: {
    rows: ReadonlySet<number>;
    add: (rows: number[]) => void;
    toggle: (rows: number[]) => void;
  };
  controls?: ReactNode;
  height?: number;
  /** The description is about to be replaced. */
  outdated?: boolean;
}

/** A figure that the server has described, in a panel. Every string is drawn as text. */
export function DescribedPlot({ description, selection, controls, outdated, ...props }: Props) {
  const { title } = description;
  const height = description.height ?? props.height ?? 380;
  const ink = THEMES[useComputedColorScheme("light")].text;
  const { angles, onPointerDown, sliders } = useTurning();
  const turns = description.z !== null;

  const { figure, points } = useMemo(() => {
    const { marks, layout } = turns ? flatten(description, angles) : { ...description, layout: {} };
    const flat = fromDescription({ ...description, marks }, ink);
    const points = marks.flatMap((mark) =>
      mark.kind === "points" && mark.rows
        ? mark.rows.map((rows, index) => ({ rows, x: mark.x[index], y: mark.y[index] }))
        : [],
    );
    return { figure: { ...flat, layout: { ...flat.layout, ...layout } }, points };
  }, [description, turns, angles, ink]);

  const selectable = selection && points.length > 0 ? selection : undefined;
  const ringed = useMemo(() => {
    if (!selectable) return figure;
    const chosen = points.filter(({ rows }) => rows.some((row) => selectable.rows.has(row)));
    const rings: Trace = {
      type: "scatter",
      mode: "markers",
      name: "Selected",
      showlegend: false,
      x: chosen.map(({ x }) => x ?? null),
      y: chosen.map(({ y }) => y ?? null),
      hoverinfo: "skip",
      marker: { symbol: "circle-open", size: 16, color: HIGHLIGHT, line: { width: 2 } },
    };
    return { ...figure, overlay: rings };
  }, [figure, points, selectable]);

  const rowsAt = (index: number) => points[index]?.rows ?? [];
  const { ref: frame, width } = useElementSize();
  const size = { width: Math.floor(width), height };
  const { ref, state, view } = usePlotly(ringed, size, {
    onPick: (index) => selectable?.toggle(rowsAt(index)),
    onSelect: selectable && !turns ? (picked) => selectable.add(picked.flatMap(rowsAt)) : undefined,
  });
  const hint = turns
    ? "Drag to turn the plot."
    : selectable && "Click or lasso points to select them.";
  return (
    <Paper component="figure" aria-label={title} withBorder p="md" m={0} miw={0}>
      <Stack gap={6}>
        <Group justify="space-between" align="start" gap="2px 16px">
          <Title order={2} flex="1 1 180px" miw={0} style={{ overflowWrap: "anywhere" }}>
            {unbroken(title)}
          </Title>
          <FigureDownloads
            description={description}
            view={() => ({ ...view(description), ...(turns && angles) })}
            disabled={state !== "drawn" || outdated}
          />
        </Group>
        {(controls || turns) && (
          <Group gap="sm" align="center">
            {controls}
            {turns && sliders}
          </Group>
        )}
        <Box
          ref={frame}
          h={height}
          pos="relative"
          aria-busy={state === "loading" || outdated}
          onPointerDown={turns ? onPointerDown : undefined}
        >
          {/* Out of the flow, so that a drawn plot never holds its panel open. */}
          <Box ref={ref} pos="absolute" />
          {state !== "drawn" && (
            <Group h="100%" justify="center">
              {state === "loading" ? (
                <Loader size="xs" />
              ) : (
                <Text c="dimmed">The plot could not be drawn. Reload the page to try again.</Text>
              )}
            </Group>
          )}
        </Box>
      </Stack>

      <Hint component="figcaption" mt={6}>
        {`${unbroken(description.caption)} ${hint ?? ""}`}
      </Hint>
    </Paper>
  );
}
