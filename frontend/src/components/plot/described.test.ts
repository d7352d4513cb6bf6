import { expect, test } from "vitest";

import { type Description, fromDescription, type Mark } from "./described";
import { flatten } from "./space";

const AXIS: Description["x"] = {
  ...{ title: "", scale: "linear", format: "number", reversed: false },
  ...{
    range: null,
    zero: null,
    ticks: null,
    side: "usual" as const,
    of_classes: false,
    thinned: false,
  },
};
const style = { color: "#ff0000", marker: "square", dash: "dot" } as const;
const PLACED = { name: "A", class_name: null, style, x: [1, 2], y: [-3, 4], z: null, hover: null };
const POINTS = {
  ...{ ...PLACED, kind: "points", size: 8, outlined: false },
  ...{ shades: null, labels: null, spans: null, rows: null },
} satisfies Mark;

function described(marks: Mark[], fields: Partial<Description> = {}): Description {
  const rest = {
    z: null,
    guides: [],
    legend: [],
    legend_title: null,
    color_scale: null,
    wide: false,
    height: null,
    square: false,
    controls: [],
  };
  return { title: "", caption: "", x: AXIS, y: AXIS, marks, ...rest, ...fields };
}

const draw = (...given: Parameters<typeof described>) =>
  fromDescription(described(...given), "#000");

test("a stem reaches from its point to zero, also from below", () => {
  const spans = { along: "y" as const, low: [-3, 0], high: [0, 4] };
  expect(draw([{ ...POINTS, spans }]).traces[0]).toMatchObject({
    x: [1, 2],
    y: [-3, 4],
    marker: { color: "#ff0000", symbol: "square" },
    error_y: { type: "data", array: [3, 0], arrayminus: [0, 4] },
  });
});

test("marks of one name share an entry of the legend, and rows are numbered through", () => {
  const outline = {
    ...PLACED,
    kind: "line",
    width: 1,
    opacity: 1,
    marked: false,
    filled: true,
  } as const;
  const points = { ...POINTS, rows: [[7], [9]] };
  const { traces } = draw([outline, points, { ...points, name: "B" }], { legend: ["B", "A"] });
  expect(traces).toMatchObject([
    { legendgroup: "A", showlegend: false, fill: "toself", line: { dash: "dot" } },
    { legendgroup: "A", showlegend: true, legendrank: 1, customdata: [0, 1] },
    { legendgroup: "B", showlegend: true, legendrank: 0, customdata: [2, 3] },
  ]);
});

test("axes keep their direction, scale and format, and guides their axis", () => {
  const { traces, layout } = draw([{ ...PLACED, kind: "bars", spans: null, width: 0.4 }], {
    x: { ...AXIS, reversed: true, range: [0, 1], format: "percent" },
    y: { ...AXIS, reversed: true, scale: "log" },
    guides: [{ axis: "y", at: 5, style, label: null, label_left: false }],
  });
  expect(traces[0]).toMatchObject({ type: "bar", x: [1, 2], y: [-3, 4], width: 0.4 });
  expect(layout).toMatchObject({
    xaxis: { range: [1, 0], tickformat: ".1~%" },
    yaxis: { type: "log", autorange: "reversed" },
    shapes: [{ xref: "paper", y0: 5, y1: 5 }],
  });
});

test("a level is named at the end that is asked for", () => {
  const guides: Description["guides"] = [
    { axis: "y", at: 80, style, label: "High limit", label_left: false },
    { axis: "y", at: 79, style, label: "+3 SD", label_left: true },
  ];
  expect(draw([POINTS], { guides }).layout).toMatchObject({
    shapes: [{ label: { textposition: "end" } }, { label: { textposition: "start" } }],
  });
});

test("a matrix keeps its lines", () => {
  const { traces } = draw([
    {
      correct: null,
      kind: "matrix",
      name: null,
      counts: [[5, 0]],
      shades: [[1, 0]],
    },
  ]);
  expect(traces[0]).toMatchObject({ type: "heatmap", z: [[1, 0]], text: [["5", ""]] });
});

test("three axes are seen as x and z from the front, and as x and y from above", () => {
  const space = described([{ ...POINTS, z: [6, 5] }], { z: AXIS });
  const seen = (tilt: number) => flatten(space, { turn: 0, tilt }).marks[0];
  expect(seen(0)).toMatchObject({ x: [-1, 1], y: [1, -1] });
  expect(seen(90)?.y.map(Math.round)).toEqual([-1, 1]);
});
