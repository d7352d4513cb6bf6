import { type ClassStyle, NEUTRAL } from "@/components/plot/classStyle";
import type { PlotLayout, Trace } from "@/components/plot/Plot";
import type { Schemas } from "@/lib/client";
import { formatNumber, formatPercent } from "@/lib/format";

import type { Point } from "../predictions";
import { type Angles, ellipseOutline, extent, jitter, project, type Vector } from "./geometry";

export type Scores = Pick<
  Schemas["ScorePlot"],
  "axes" | "explained_variance" | "coordinates" | "ellipses"
>;

/** One way to lay the scores out on a page. */
export interface View {
  x: string;
  y: string;
  layout: PlotLayout;
  under: Trace[];
  /** Where points go, given a list of coordinates per axis and their classes. */
  place: (coordinates: number[][], labels: Point["true"][]) => { xs: number[]; ys: number[] };
}

function axisTitle({ axes, explained_variance }: Scores, axis: number): string {
  const share = explained_variance[axis];
  return `${axes[axis]}${share === undefined ? "" : ` (${formatPercent(share)})`}`;
}

/** One axis, with a line of points for each class. `lines` names them, top to bottom. */
export function stripView(scores: Scores, axis: number, lines: string[], title: string): View {
  return {
    x: axisTitle(scores, axis),
    y: lines.length > 0 ? title : "",
    under: [],
    layout: {
      xaxis: { zeroline: true },
      yaxis: {
        tickvals: [...lines.keys()],
        ticktext: lines,
        range: [Math.max(lines.length, 1) - 0.4, -0.6],
        fixedrange: true,
      },
    },
    place: (coordinates, labels) => ({
      xs: coordinates[axis] ?? [],
      ys: labels.map((label, index) => Math.max(0, lines.indexOf(String(label))) + jitter(index)),
    }),
  };
}

export function planeView(
  scores: Scores,
  [i, j]: [number, number],
  styles: Map<string, ClassStyle>,
): View {
  const under = scores.ellipses.flatMap((ellipse, index): Trace[] => {
    const style = styles.get(ellipse.label);
    if (!style) return [];
    return [
      {
        type: "scatter",
        mode: "lines",
        ...ellipseOutline(ellipse, i, j),
        uid: `ellipse${index}`,
        name: ellipse.label,
        legendgroup: ellipse.label,
        showlegend: false,
        hoverinfo: "skip",
        line: { color: style.color, width: 1 },
        fill: "toself",
        fillcolor: `${style.color}12`,
      },
    ];
  });
  return {
    x: axisTitle(scores, i),
    y: axisTitle(scores, j),
    under,
    layout: { xaxis: { zeroline: true }, yaxis: { zeroline: true } },
    place: (coordinates) => ({ xs: coordinates[i] ?? [], ys: coordinates[j] ?? [] }),
  };
}

const SIDES = [-1, 1];

/**
 * Three axes scaled to a cube, and projected here rather than by WebGL: so classes keep their
 * markers, and the view downloads as vectors.
 */
export function spaceView(
  scores: Scores,
  axes: Vector,
  angles: Angles,
  extra: number[][] = [],
): View {
  const ranges = axes.map((axis) =>
    extent([...(scores.coordinates[axis] ?? []), ...(extra[axis] ?? [])]),
  );
  const inCube = (value: number, k: number) => {
    const [low, high] = ranges[k] ?? [0, 0];
    return high > low ? (2 * (value - low)) / (high - low) - 1 : 0;
  };
  // Along each axis run four edges, each from its low end to its high end.
  const edges = axes.map((_, k) =>
    SIDES.flatMap((a) =>
      SIDES.map((b) => {
        const at = (t: number) => project([a, b].toSpliced(k, 0, t) as Vector, angles);
        return { from: at(-1), middle: at(0), to: at(1), at };
      }),
    ),
  );
  const frame: Trace = {
    type: "scatter",
    mode: "lines",
    x: edges.flat().flatMap(({ from, to }) => [from[0], to[0], null]),
    y: edges.flat().flatMap(({ from, to }) => [from[1], to[1], null]),
    line: { color: NEUTRAL, width: 0.7 },
    opacity: 0.6,
    hoverinfo: "skip",
    showlegend: false,
  };
  const annotations = edges.flatMap((parallel, k) => {
    // The upright axis is named on its leftmost edge, the others on their lowest.
    const along = k === 2 ? 0 : 1;
    const edge = parallel.reduce((best, each) =>
      each.middle[along] < best.middle[along] ? each : best,
    );
    const [low = 0, high = 0] = ranges[k] ?? [];
    const length = Math.hypot(...edge.middle) || 1;
    const note = (text: string, t: number, distance: number, size: number) => ({
      text,
      x: edge.at(t)[0],
      y: edge.at(t)[1],
      xshift: (1.6 * distance * edge.middle[0]) / length,
      yshift: (distance * edge.middle[1]) / length,
      showarrow: false,
      font: { size },
    });
    const tick = (t: number) =>
      note(formatNumber(low + ((high - low) * (t + 1)) / 2, 2), t, 13, 10);
    return [note(axisTitle(scores, axes[k] ?? 0), 0, 32, 12), tick(-0.8), tick(0.8)];
  });
  const hidden: PlotLayout["xaxis"] = { visible: false, fixedrange: true, range: [-1.85, 1.85] };
  return {
    x: "",
    y: "",
    under: [frame],
    layout: {
      annotations,
      dragmode: false,
      margin: { l: 0, b: 0 },
      xaxis: hidden,
      yaxis: hidden,
    },
    place(coordinates, labels) {
      const seen = labels.map((_, index) =>
        project(
          axes.map((axis, k) => inCube(coordinates[axis]?.[index] ?? 0, k)) as Vector,
          angles,
        ),
      );
      return { xs: seen.map(([x]) => x), ys: seen.map(([, y]) => y) };
    },
  };
}
