import { expect, test } from "vitest";

import { asPoint, fromCorner, placeOf, withCorner } from "./perspective";

const corners = [
  [336, 56],
  [456, 26],
  [470, 111],
  [357, 129],
];
const plate = { rows: 8, columns: 12, corners };

test("the corners of a slanted plate are its corner wells", () => {
  const places = corners.flatMap((corner) => placeOf(plate, asPoint(corner)));
  [0, 0, 11, 0, 11, 7, 0, 7].forEach((place, n) => expect(places[n]).toBeCloseTo(place));
});

test("another A1 keeps an oblong plate's rows, and turns a square array", () => {
  const [a, b, c, d] = corners;
  expect(fromCorner(plate, 1)).toEqual([b, a, d, c]);
  expect(fromCorner({ ...plate, columns: 8 }, 1)).toEqual([b, c, d, a]);
});

test("a strip has two ends", () => {
  const strip = {
    rows: 1,
    columns: 5,
    corners: [
      [0, 0],
      [40, 0],
      [40, 0],
      [0, 0],
    ],
  };
  expect(withCorner(strip, 1, [80, 0])).toEqual([
    [0, 0],
    [80, 0],
    [80, 0],
    [0, 0],
  ]);
  expect(placeOf(strip, [20, 10])).toEqual([2, 1]);
});
