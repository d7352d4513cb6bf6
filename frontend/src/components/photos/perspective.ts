/** Where a plate's wells lie between its four corners, so that spots follow a dragged corner. */

export type Point = [number, number];
type Row = [number, number, number];
type Matrix = [Row, Row, Row];

export interface Grid {
  rows: number;
  columns: number;
  corners: number[][];
}

export const asPoint = ([x = 0, y = 0]: number[] = []): Point => [x, y];

const cross = ([a, b, c]: Row, [d, e, f]: Row): Row => [
  b * f - c * e,
  c * d - a * f,
  a * e - b * d,
];

function apply(matrix: Matrix, [x, y]: Point): Point {
  const [u = 0, v = 0, w = 1] = matrix.map(([a, b, c]) => a * x + b * y + c);
  return [u / w, v / w];
}

/** Up to a factor, which a perspective ignores. */
function inverse([[a, b, c], [d, e, f], [g, h, i]]: Matrix): Matrix {
  return [cross([b, e, h], [c, f, i]), cross([c, f, i], [a, d, g]), cross([a, d, g], [b, e, h])];
}

function perspective({ rows, columns, corners }: Grid): Matrix {
  const corner = (index: number) => asPoint(corners[index]);
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = [corner(0), corner(1), corner(2), corner(3)];
  const [along, down] = [columns - 1, rows - 1];
  if (!along || !down) {
    const [x, y] = [(x2 - x0) / (along + down), (y2 - y0) / (along + down)];
    return [along ? [x, -y, x0] : [y, x, x0], along ? [y, x, y0] : [-x, y, y0], [0, 0, 1]];
  }
  const [p, q, r] = cross(
    [x1 - x2, x3 - x2, x1 + x3 - x0 - x2],
    [y1 - y2, y3 - y2, y1 + y3 - y0 - y2],
  );
  const [g, h] = [p / r, q / r];
  return [
    [(x1 - x0 + g * x1) / along, (x3 - x0 + h * x3) / down, x0],
    [(y1 - y0 + g * y1) / along, (y3 - y0 + h * y3) / down, y0],
    [g / along, h / down, 1],
  ];
}

/** A point of the picture as [along row A, down column 1], in well spacings from A1. */
export const placeOf = (grid: Grid, point: Point) => apply(inverse(perspective(grid)), point);

/** The outline of every sampled spot, as one SVG path. */
export function spotOutlines(grid: Grid, diameter: number): string {
  const matrix = perspective(grid);
  const sides = grid.rows * grid.columns > 400 ? 8 : 20;
  const outline = (well: number) =>
    Array.from({ length: sides }, (_, side) => {
      const angle = (2 * Math.PI * side) / sides;
      return apply(matrix, [
        (well % grid.columns) + (diameter / 2) * Math.cos(angle),
        Math.floor(well / grid.columns) + (diameter / 2) * Math.sin(angle),
      ]);
    });
  return Array.from({ length: grid.rows * grid.columns }, (_, well) => outline(well))
    .filter((points) => points.flat().every(Number.isFinite))
    .map((points) => `M${points.map((each) => each.map((v) => v.toFixed(1)).join(" ")).join("L")}Z`)
    .join("");
}

/** The same wells, counted from another of the four corners. */
export function fromCorner({ rows, columns, corners }: Grid, first: number): number[][] {
  // A square array is turned. An oblong one keeps its rows, and so may be seen from below.
  const from = (index: number) => (rows === columns ? (first + index) % 4 : first ^ index);
  return corners.map((_, index) => asPoint(corners[from(index)]));
}

/** A strip of wells has two ends, each of which is two of the corners. */
export function withCorner({ rows, columns, corners }: Grid, moved: number, to: Point): number[][] {
  const twin = rows === 1 ? moved ^ 3 : columns === 1 ? moved ^ 1 : moved;
  return corners.map((corner, index) => (index === moved || index === twin ? to : corner));
}
