import { Box, Group, Loader, Paper, Stack, Text, Title } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { type HTMLAttributes, type ReactNode, useMemo } from "react";

import type { Description } from "./described";
import type { Figure } from "./figure";
import { FigureDownloads } from "./FigureDownloads";
import type { Angles } from "./space";
import { type PointHandlers, usePlotly } from "./usePlotly";

interface Props extends Figure, PointHandlers {
  /** What is drawn: its marks are the first of the traces. */
  description: Description;
  /** Of a plot with three axes. */
  angles?: Angles;
  /** What is shown and how to read it. */
  caption?: ReactNode;
  controls?: ReactNode;
  height?: number;
  /** What is drawn is about to be replaced. */
  outdated?: boolean;
  /** Handlers for the drawing area, for a plot with gestures of its own. */
  surface?: HTMLAttributes<HTMLDivElement>;
}

/** A titled panel with one plot. Every string is drawn as text; "\n" breaks a line. */
export function Plot(props: Props) {
  const { description, angles } = props;
  const { title } = description;
  const { caption, controls, height = 380, traces, x, y, layout, surface, outdated } = props;
  const figure = useMemo(() => ({ traces, x, y, layout }), [traces, x, y, layout]);
  const { ref: frame, width: exactWidth } = useElementSize();
  const size = { width: Math.floor(exactWidth), height };
  const { ref, state, view } = usePlotly(figure, size, props);

  return (
    <Paper component="figure" aria-label={title} withBorder p="md" m={0} miw={0}>
      <Stack gap={6}>
        <Group justify="space-between" align="start" gap="2px 16px">
          <Title order={2} flex="1 1 180px" miw={0} style={{ overflowWrap: "anywhere" }}>
            {title}
          </Title>
          <FigureDownloads
            description={description}
            view={() => ({ ...view(description), ...angles })}
            disabled={state !== "drawn" || outdated}
          />
        </Group>
        {controls && (
          <Group gap="sm" align="center">
            {controls}
          </Group>
        )}
        <Box
          ref={frame}
          h={height}
          pos="relative"
          aria-busy={state === "loading" || outdated}
          {...surface}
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
      {caption && (
        <Text component="figcaption" size="xs" c="dimmed" mt={6}>
          {caption}
        </Text>
      )}
    </Paper>
  );
}
