/**
 * Three axes are scaled to a cube, and projected here rather than by WebGL: so classes keep their
 * markers.
 */
import { formatNumber } from "@/lib/format";

import type { Description } from "./described";
import type { PlotLayout } from "./figure";
import { NEUTRAL } from "./palette";

type Vector = [number, number, number];

/** Where the viewer stands, in degrees. */
export interface Angles {
  turn: number;
  tilt: number;
}

const AXES = ["x", "y", "z"] as const;
const SIDES = [-1, 1];
const HIDDEN: PlotLayout["xaxis"] = { visible: false, fixedrange: true, range: [-1.85, 1.85] };

/** A point as seen from afar, with the third axis upright. */
function project([x, y, z]: Vector, { turn, tilt }: Angles): [number, number] {
  const [t, e] = [(turn * Math.PI) / 180, (tilt * Math.PI) / 180];
  const depth = x * Math.sin(t) + y * Math.cos(t);
  return [x * Math.cos(t) - y * Math.sin(t), z * Math.cos(e) + depth * Math.sin(e)];
}

function extent(values: number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** The marks as they are seen, and a layout that draws the cube in place of axes. */
export function flatten(description: Description, angles: Angles) {
  const placed = description.marks.filter((mark) => "x" in mark);
  const ranges = AXES.map((axis) => extent(placed.flatMap((mark) => mark[axis] ?? [])));
  const inCube = (value: number, k: number) => {
    const [low, high] = ranges[k] ?? [0, 0];
    return high > low ? (2 * (value - low)) / (high - low) - 1 : 0;
  };
  const marks = placed.map((mark) => {
    const seen = mark.x.map((_, index) =>
      project(AXES.map((axis, k) => inCube(mark[axis]?.[index] ?? 0, k)) as Vector, angles),
    );
    return { ...mark, x: seen.map(([x]) => x), y: seen.map(([, y]) => y) };
  });
  // Along each axis run four edges, each from its low end (-1) to its high end (1).
  const edges = AXES.map((_, k) =>
    SIDES.flatMap((a) =>
      SIDES.map((b) => (t: number) => project([a, b].toSpliced(k, 0, t) as Vector, angles)),
    ),
  );
  const shapes = edges.flat().map((at) => {
    const [[x0, y0], [x1, y1]] = [at(-1), at(1)];
    const line = { color: NEUTRAL, width: 0.7 };
    return { type: "line", layer: "below", opacity: 0.6, x0, y0, x1, y1, line } as const;
  });
  const annotations = AXES.flatMap((axis, k) => {
    // The upright axis is named on its leftmost edge, the others on their lowest.
    const along = axis === "z" ? 0 : 1;
    const at = (edges[k] ?? []).reduce((best, each) =>
      each(0)[along] < best(0)[along] ? each : best,
    );
    const [low = 0, high = 0] = ranges[k] ?? [];
    const length = Math.hypot(...at(0)) || 1;
    const note = (text: string, t: number, distance: number, size: number) => ({
      text,
      x: at(t)[0],
      y: at(t)[1],
      xshift: (1.6 * distance * at(0)[0]) / length,
      yshift: (distance * at(0)[1]) / length,
      showarrow: false,
      font: { size },
    });
    const tick = (t: number) =>
      note(formatNumber(low + ((high - low) * (t + 1)) / 2, 2), t, 13, 10);
    return [note(description[axis]?.title ?? "", 0, 32, 12), tick(-0.8), tick(0.8)];
  });
  const layout: PlotLayout = {
    ...{ shapes, annotations, xaxis: HIDDEN, yaxis: HIDDEN },
    dragmode: false,
    margin: { l: 0, b: 0 },
    uirevision: "space",
  };
  return { marks, layout };
}
