import { useComputedColorScheme } from "@mantine/core";
import { type ComponentProps, useMemo } from "react";

import { ACCENT, type ClassStyle, SEQUENTIAL, UNLABELLED } from "@/components/plot/classStyle";
import { Plot, type Trace } from "@/components/plot/Plot";

import { useResult } from "../context";
import { describePoint, type Point, rowsOf } from "../predictions";
import { useSelection } from "../selection";

type Coordinates = (number | null)[];

interface Props extends Omit<ComponentProps<typeof Plot>, "traces" | "onPick" | "onSelect"> {
  /** Rows of the analysed table. `xs` and `ys` follow their order. */
  points: Point[];
  xs: Coordinates;
  ys: Coordinates;
  /** Drawn beneath the points, such as ellipses and limits. */
  under?: Trace[];
  /** Drawn above them and not selectable, such as new samples. */
  over?: Trace[];
  /** Colours by a numeric label, for plots that have it on neither axis. */
  shadeByLabel?: boolean;
  showNames?: boolean;
  selectable?: boolean;
  describe?: (point: Point) => string;
}

/** The positions of each class's points, in the order of the legend. */
function byClass(points: Point[], styles: Map<string, ClassStyle>) {
  const positions = Map.groupBy(points.keys(), (index) => {
    const label = points[index]?.true;
    return typeof label === "string" && styles.has(label) ? label : null;
  });
  return [...styles.keys(), null].flatMap((name) => {
    const members = positions.get(name);
    return members ? { name, members } : [];
  });
}

/** Rows as points in their class's colour and marker. Clicking or lassoing them selects them. */
export function PointPlot(props: Props) {
  const {
    points,
    xs,
    ys,
    under,
    over,
    shadeByLabel,
    showNames,
    selectable = true,
    describe = describePoint,
    ...plot
  } = props;
  const { result, styles } = useResult();
  const selection = useSelection();
  const edge = useComputedColorScheme("light") === "dark" ? "#1a1f24" : "#ffffff";
  const labelName = result.request.label_column ?? "";

  const markers = useMemo(() => {
    const size = points.length > 1_000 ? 5 : 8;
    const shaded = shadeByLabel && points.some((point) => typeof point.true === "number");
    return byClass(points, styles).map(({ name, members }): Trace => {
      const pick = <T,>(values: T[]) => members.map((index) => values[index] as T);
      const own = pick(points);
      const style =
        styles.get(name ?? "") ??
        (styles.size > 0 ? UNLABELLED : { color: ACCENT, symbol: "circle" as const });
      const shading =
        shaded &&
        ({
          color: own.map((point) => Number(point.true ?? NaN)),
          colorscale: SEQUENTIAL,
          colorbar: { title: { text: labelName, side: "right" }, thickness: 12, outlinewidth: 0 },
        } as const);
      return {
        type: "scatter",
        mode: showNames ? "text+markers" : "markers",
        name: name ?? (styles.size > 0 ? "No label" : "Rows"),
        legendgroup: name ?? undefined,
        showlegend: styles.size > 0,
        x: pick(xs),
        y: pick(ys),
        customdata: members,
        text: showNames ? own.map((point) => point.sample) : undefined,
        textposition: "top center",
        textfont: { size: 9 },
        hovertext: own.map(describe),
        hoverinfo: "text",
        marker: {
          color: style.color,
          symbol: style.symbol,
          size,
          opacity: 0.85,
          line: { width: 0.5, color: edge },
          ...shading,
        },
      };
    });
  }, [points, xs, ys, styles, shadeByLabel, showNames, describe, labelName, edge]);

  const traces = useMemo(() => {
    const chosen = (_: unknown, index: number) =>
      selection.rows.size > 0 &&
      rowsOf(points[index] as Point).some((row) => selection.rows.has(row));
    const rings: Trace = {
      type: "scatter",
      mode: "markers",
      name: "Selected",
      showlegend: false,
      x: xs.filter(chosen),
      y: ys.filter(chosen),
      hoverinfo: "skip",
      marker: { symbol: "circle-open", size: 16, color: "#e64980", line: { width: 2 } },
    };
    return [...(under ?? []), ...markers, ...(over ?? []), rings];
  }, [under, markers, over, points, xs, ys, selection]);

  const rowsAt = (index: number) => (points[index] ? rowsOf(points[index]) : []);
  return (
    <Plot
      {...plot}
      traces={traces}
      onPick={(index) => selection.toggle(rowsAt(index))}
      onSelect={selectable ? (indices) => selection.add(indices.flatMap(rowsAt)) : undefined}
    />
  );
}
