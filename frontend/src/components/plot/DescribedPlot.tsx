import { useComputedColorScheme } from "@mantine/core";
import { type ReactNode, useMemo } from "react";

import { HIGHLIGHT } from "./colors";
import { type Description, fromDescription } from "./described";
import { THEMES, type Trace } from "./figure";
import { Plot } from "./Plot";
import { flatten } from "./space";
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

/** A figure that the server has described. */
export function DescribedPlot({ description, selection, controls, ...plot }: Props) {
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
  const traces = useMemo(() => {
    if (!selectable) return figure.traces;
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
    return [...figure.traces, rings];
  }, [figure, points, selectable]);

  const rowsAt = (index: number) => points[index]?.rows ?? [];
  const hint = turns
    ? "Drag to turn the plot."
    : selectable && "Click or lasso points to select them.";
  return (
    <Plot
      {...{ ...plot, ...figure, traces }}
      height={description.height ?? plot.height}
      description={description}
      angles={turns ? angles : undefined}
      caption={`${description.caption} ${hint ?? ""}`}
      controls={
        (controls || turns) && (
          <>
            {controls}
            {turns && sliders}
          </>
        )
      }
      surface={turns ? { onPointerDown } : undefined}
      onPick={(index) => selectable?.toggle(rowsAt(index))}
      onSelect={
        selectable && !turns ? (picked) => selectable.add(picked.flatMap(rowsAt)) : undefined
      }
    />
  );
}
