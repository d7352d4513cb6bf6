import { Checkbox, NativeSelect, SegmentedControl, useComputedColorScheme } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";

import { DISTINCT_COLORS } from "@/components/plot/classStyle";
import type { Trace } from "@/components/plot/Plot";

import { useResult } from "../context";
import type { Point } from "../predictions";
import type { Vector } from "./geometry";
import { HIGHLIGHT, MOST_LEGEND_CLASSES, type Names, PointPlot } from "./PointPlot";
import { planeView, type Scores, spaceView, stripView } from "./scoreViews";
import { useTurning } from "./useTurning";

/** Points that are not rows of the analysed table, such as new samples. */
interface ExtraPoints {
  name: string;
  /** A list per axis. */
  coordinates: number[][];
  hovertext: string[];
  /** Colours each by a class. */
  labels?: Point["true"][];
  /** These are drawn as crosses, the others as stars. */
  doubtful?: boolean[];
}

interface Props {
  title: string;
  /** Says what the points are; how to read and use the plot is added. */
  caption: string;
  scores: Scores;
  /** In the order of the coordinates. */
  points: Point[];
  extra?: ExtraPoints;
  controls?: ReactNode;
}

const AXIS_NAMES = ["X axis", "Y axis", "Z axis"];

/** Scores on one, two or three of a model's axes. */
export function ScorePlot({ title, caption, scores, points, extra, controls }: Props) {
  const { result, styles } = useResult();
  const ink = useComputedColorScheme("light") === "dark" ? "#ffffff" : "#1a1f24";
  const [chosenDimensions, setDimensions] = useState(2);
  const dimensions = Math.min(chosenDimensions, scores.axes.length);
  const [axes, setAxes] = useState<Vector>([0, 1, 2]);
  const [ellipses, setEllipses] = useState(scores.ellipses.length <= MOST_LEGEND_CLASSES);
  const nClasses = result.classes?.length ?? 0;
  const manyColors = nClasses > DISTINCT_COLORS && nClasses <= MOST_LEGEND_CLASSES;
  const [names, setNames] = useState<Names>(manyColors ? "classes" : "none");
  const { angles, onPointerDown, sliders } = useTurning();

  const figure = useMemo(() => {
    const labels = points.map((point) => point.true);
    const lines = [...styles.keys()].filter((name) => labels.includes(name));
    const { place, ...view } =
      dimensions === 1
        ? stripView(
            scores,
            axes[0],
            extra ? [...lines, extra.name] : lines,
            result.request.label_column ?? "",
          )
        : dimensions === 2
          ? planeView(
              { ...scores, ellipses: ellipses ? scores.ellipses : [] },
              [axes[0], axes[1]],
              styles,
            )
          : spaceView(scores, axes, angles, extra?.coordinates);
    const over = (extra ? [extra] : []).map((added): Trace => {
      const { name, coordinates, hovertext, labels, doubtful } = added;
      const { xs, ys } = place(
        coordinates,
        hovertext.map(() => name),
      );
      const color =
        labels?.map((label) => styles.get(String(label))?.color ?? HIGHLIGHT) ?? HIGHLIGHT;
      const symbol = doubtful?.map((is) => (is ? "x" : "hexagram")) ?? "hexagram";
      return {
        type: "scatter",
        mode: "markers",
        name,
        x: xs,
        y: ys,
        hovertext,
        hoverinfo: "text",
        showlegend: false,
        marker: { symbol, size: 14, color, line: { color: ink, width: 1.2 } },
      };
    });
    return { ...view, ...place(scores.coordinates, labels), over };
  }, [scores, points, extra, styles, dimensions, axes, ellipses, angles, result, ink]);

  const hasEllipses = dimensions === 2 && scores.ellipses.length > 0;
  const options = scores.axes.map((label, index) => ({ value: String(index), label }));

  return (
    <PointPlot
      {...figure}
      {...{ title, points, names }}
      height={
        dimensions === 1
          ? 130 + 70 * Math.min(Math.max(styles.size, 1) + Number(Boolean(extra)), 6)
          : 520
      }
      shadeByLabel
      selectable={dimensions < 3}
      surface={dimensions === 3 ? { onPointerDown } : undefined}
      caption={[
        caption,
        hasEllipses && ellipses && "An ellipse holds about 95% of its class's rows.",
        dimensions === 1 && "Points are spread vertically only to tell them apart.",
        dimensions === 3 ? "Drag to turn the plot." : "Click or lasso points to select them.",
      ]
        .filter(Boolean)
        .join(" ")}
      controls={
        <>
          {controls}
          {scores.axes.length > 2 && (
            <SegmentedControl
              size="xs"
              aria-label="Dimensions"
              value={dimensions}
              onChange={setDimensions}
              data={[
                { value: 2, label: "2-D" },
                { value: 3, label: "3-D" },
              ]}
            />
          )}
          {scores.axes.length > dimensions &&
            AXIS_NAMES.slice(0, dimensions).map((name, k) => (
              <NativeSelect
                key={name}
                size="xs"
                aria-label={name}
                leftSection={name[0]}
                leftSectionPointerEvents="none"
                data={options}
                value={axes[k]}
                onChange={(event) => setAxes(axes.with(k, Number(event.target.value)) as Vector)}
              />
            ))}
          {hasEllipses && (
            <Checkbox
              size="xs"
              label="Ellipses"
              checked={ellipses}
              onChange={(event) => setEllipses(event.target.checked)}
            />
          )}
          <NativeSelect
            size="xs"
            aria-label="Names on the plot"
            value={names}
            onChange={(event) => setNames(event.target.value as Names)}
            data={[
              { value: "none", label: "No names" },
              ...(nClasses > 0 ? [{ value: "classes", label: "Class names" }] : []),
              { value: "samples", label: "Sample names" },
            ]}
          />
          {dimensions === 3 && sliders}
        </>
      }
    />
  );
}
