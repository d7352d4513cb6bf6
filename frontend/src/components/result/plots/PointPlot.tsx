import { type ComponentProps, useMemo } from "react";

import {
  ACCENT,
  type ClassStyle,
  NEUTRAL,
  SEQUENTIAL,
  UNLABELLED,
} from "@/components/plot/classStyle";
import { Plot, type Trace } from "@/components/plot/Plot";

import { useResult } from "../context";
import { describePoint, type Point, rowsOf } from "../predictions";
import { useSelection } from "../selection";
import { extent } from "./geometry";

type Coordinates = (number | null)[];
export type Names = "none" | "classes" | "samples";

/** Past this a legend is unreadable, and a trace for each class is slow. */
export const MOST_LEGEND_CLASSES = 60;
export const HIGHLIGHT = "#e64980";
const PLAIN: ClassStyle = { color: ACCENT, symbol: "circle", dash: "solid" };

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
  names?: Names;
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

/** Each class's name above its highest point, but for names that would cover an earlier one. */
function classNames(
  groups: ReturnType<typeof byClass>,
  xs: Coordinates,
  ys: Coordinates,
  styles: Map<string, ClassStyle>,
): Trace {
  const span = (values: Coordinates) =>
    extent(values.filter((value) => value !== null)).reduce((low, high) => high - low);
  const [letter, line] = [span(xs) / 140, span(ys) / 30];
  const labels: { name: string; x: number; y: number }[] = [];
  for (const { name, members } of groups) {
    const top = members.reduce((a, b) => ((ys[b] ?? -Infinity) > (ys[a] ?? -Infinity) ? b : a));
    const [x, y] = [xs[top], ys[top]];
    if (name === null || x == null || y == null) continue;
    const covers = labels.some(
      (other) =>
        Math.abs(other.y - y) < line &&
        Math.abs(other.x - x) < letter * (1 + (name.length + other.name.length) / 2),
    );
    if (!covers) labels.push({ name, x, y });
  }
  return {
    type: "scatter",
    mode: "text+markers",
    marker: { opacity: 0, size: 10 },
    x: labels.map(({ x }) => x),
    y: labels.map(({ y }) => y),
    text: labels.map(({ name }) => name),
    textposition: "top center",
    textfont: { weight: 700, color: labels.map(({ name }) => (styles.get(name) ?? PLAIN).color) },
    hoverinfo: "skip",
    showlegend: false,
  };
}

function shading(points: Point[], title: string) {
  return {
    color: points.map((point) => Number(point.true ?? NaN)),
    colorscale: SEQUENTIAL,
    colorbar: { title: { text: title, side: "right" }, thickness: 12, outlinewidth: 0 },
    line: { width: 0.5, color: NEUTRAL },
  } as const;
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
    names,
    selectable = true,
    describe = describePoint,
    ...plot
  } = props;
  const { result, styles } = useResult();
  const selection = useSelection();
  const labelName = result.request.label_column ?? "";

  const markers = useMemo(() => {
    const classes = byClass(points, styles);
    const hasLegend = styles.size > 0 && classes.length <= MOST_LEGEND_CLASSES;
    const groups = hasLegend ? classes : [{ name: null, members: [...points.keys()] }];
    const shaded = shadeByLabel && points.some((point) => typeof point.true === "number");
    const styleOf = (label: Point["true"]) =>
      styles.get(String(label ?? "")) ?? (styles.size > 0 ? UNLABELLED : PLAIN);
    const traces = groups.map(({ name, members }, position): Trace => {
      const pick = <T,>(values: T[]) => members.map((index) => values[index] as T);
      const own = pick(points);
      const look = <K extends keyof ClassStyle>(key: K) =>
        hasLegend ? styleOf(name)[key] : own.map((point) => styleOf(point.true)[key]);
      return {
        type: "scatter",
        mode: names === "samples" ? "text+markers" : "markers",
        uid: `class${position}`,
        name: name ?? "No label",
        legendgroup: name ?? undefined,
        showlegend: hasLegend,
        x: pick(xs),
        y: pick(ys),
        customdata: members,
        text: names === "samples" ? own.map((point) => point.sample) : undefined,
        textposition: "top center",
        textfont: { size: 9 },
        hovertext: own.map(describe),
        hoverinfo: "text",
        marker: {
          color: look("color"),
          symbol: look("symbol"),
          size: points.length > 1_000 ? 5 : 8,
          opacity: 0.9,
          ...(shaded && shading(own, labelName)),
        },
      };
    });
    return names === "classes" ? [...traces, classNames(classes, xs, ys, styles)] : traces;
  }, [points, xs, ys, styles, shadeByLabel, names, describe, labelName]);

  const traces = useMemo(() => {
    const chosen = points.map((point) => rowsOf(point).some((row) => selection.rows.has(row)));
    const rings: Trace = {
      type: "scatter",
      mode: "markers",
      name: "Selected",
      showlegend: false,
      x: xs.filter((_, index) => chosen[index]),
      y: ys.filter((_, index) => chosen[index]),
      hoverinfo: "skip",
      marker: { symbol: "circle-open", size: 16, color: HIGHLIGHT, line: { width: 2 } },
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
