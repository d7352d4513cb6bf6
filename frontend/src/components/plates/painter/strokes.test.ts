import { expect, test } from "vitest";

import { againstPlates, againstReplicates } from "../heat";
import { contentsOf, emptyMap, type PlateMap, withMap } from "../maps";
import { allWells, wellName } from "../wells";
import { placesIn, stepped } from "./series";
import { fitted, paint, pasted, repeat, textsIn, turn } from "./strokes";

const SIZE = { rows: 3, columns: 4 };
const WHOLE = { top: 0, left: 0, bottom: 2, right: 3 };

function paste(text: string, selected: number[], map = emptyMap(SIZE)) {
  const { wells, textOf } = pasted(text, selected, SIZE);
  return paint(map, "sensor", wells, textOf);
}

const drawn = (map: PlateMap) =>
  textsIn(map, "sensor", WHOLE)
    .map((row) => row.map((text) => text || ".").join(""))
    .join(" ");

test("the rows of a 1,536-well plate go on past Z", () => {
  const size = { rows: 32, columns: 48 };
  const names = [0, 25 * 48, 26 * 48, 1535].map((well) => wellName(well, size));
  expect(names).toEqual(["A1", "Z1", "AA1", "AF48"]);
});

test("pasted cells start at the selection, fill it, or go where their headings say", () => {
  expect(drawn(paste("a\tb\r\nc\t\r\n", [5]))).toBe(".... .ab. .c..");
  expect(drawn(paste("a\tb\n", allWells(SIZE)))).toBe("abab abab abab");
  expect(drawn(paste("sensor\t3\t4\nB\ta\tb\nC\tc\td", [0]))).toBe(".... ..ab ..cd");
  expect(drawn(paste("A\tB\nC\tD", [0]))).toBe("AB.. CD.. ....");
  expect(() => paste("a\tb", [3])).toThrow("1 by 2, do not fit on the plate from A4");
});

test("a block is repeated in step with where it lies", () => {
  const map = paste("a\tb", [5]);
  const block = { top: 1, left: 1, bottom: 1, right: 2 };
  expect(drawn(repeat(map, "sensor", block, "plate"))).toBe("baba baba baba");
  expect(drawn(repeat(map, "sensor", block, "right"))).toBe(".... .aba ....");
  expect(drawn(repeat(map, "sensor", block, "down"))).toBe(".... .ab. .ab.");
});

test("a map turns, and never loses a well to a smaller plate", () => {
  const map = paste("a\tb\nc\t", [0]);
  expect(drawn(turn(map))).toBe(".... ...c ..ba");
  expect(fitted(map, { rows: 8, columns: 12 }).variables).toEqual(map.variables);
  expect(() => fitted(map, { rows: 1, columns: 4 })).toThrow("the well B1");
});

test.each([
  ["dye-1", "add", 1, "dye-3"],
  ["S08", "add", 1, "S10"],
  ["0.1", "add", 0.1, "0.3"],
  ["-1", "add", 2, "3"],
  ["100 µM", "divide", 2, "25 µM"],
  ["0,5 mM", "divide", 10, "0,005 mM"],
  ["1e-3", "multiply", 10, "0.1"],
] as const)("the third of a series from %s", (first, rule, step, third) => {
  expect(stepped(first, rule, step, 2)).toBe(third);
});

test("a series runs over the selected wells only", () => {
  const wells = [0, 2, 3, 8, 10, 11];
  expect(wells.map(placesIn(wells, SIZE, "columns", 2))).toEqual([0, 0, 1, 0, 0, 1]);
  expect(wells.map(placesIn(wells, SIZE, "rows", 1))).toEqual([0, 0, 0, 1, 1, 1]);
  expect(wells.map(placesIn(wells, SIZE, "down", 1))).toEqual([0, 2, 4, 1, 3, 5]);
});

test("a plate has one map of its own at most", () => {
  const [old, map] = [paste("a", [0]), paste("b", [0])];
  const own = [
    { plates: ["p", "q"], map: old },
    { plates: ["r"], map: old },
  ];
  expect(withMap(own, map, ["q", "r"]).maps).toEqual([
    { plates: ["p"], map: old },
    { plates: ["q", "r"], map },
  ]);
  expect(withMap(own, map, "rest")).toEqual({ map, maps: own });
  expect(withMap(own, map, "all")).toEqual({ map, maps: [] });
});

test("only the odd well differs from its replicates, and the odd plate from the others", () => {
  const size = { rows: 1, columns: 4 };
  const contents = contentsOf(paste("a\ta\ta\tb", [0]), size);
  expect(againstReplicates([5, 9, 5, 70], contents)).toEqual([0, 4, 0, null]);
  const [usual, turned] = [
    [1, 8],
    [8, 1],
  ];
  expect(againstPlates([usual, turned, usual, [3]])).toEqual([[0, 0], [7, -7], [0, 0], [null]]);
});
