/** What can be done to a map. Each function returns a new one. */
import Papa from "papaparse";

import { range } from "@/lib/ticks";

import { cellsOf, type PlateMap } from "../maps";
import { allWells, type Block, blockAround, columnOf, rowLetters, rowOf } from "../wells";
import { type Size, wellName, wellsIn } from "../wells";

const LONGEST = 200;

/** An empty text clears a well. */
export function paint(
  map: PlateMap,
  variable: string,
  wells: number[],
  textOf: (well: number) => string,
): PlateMap {
  const cells = { ...cellsOf(map, variable) };
  for (const well of wells) {
    const text = tidy(textOf(well));
    if (text) cells[wellName(well, map)] = variable === "role" ? text.toLowerCase() : text;
    else delete cells[wellName(well, map)];
  }
  return { ...map, variables: { ...map.variables, [variable]: cells } };
}

export const tidy = (text: string) =>
  text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, LONGEST);

export function textsIn(map: PlateMap, variable: string, block: Block): string[][] {
  const cells = cellsOf(map, variable);
  return range(block.bottom - block.top + 1).map((n) =>
    wellsIn({ ...block, top: block.top + n, bottom: block.top + n }, map).map(
      (well) => cells[wellName(well, map)] ?? "",
    ),
  );
}

/** The text of each well when copies of `texts` are laid side by side, one of them at `from`. */
export function tiled(texts: string[][], from: Pick<Block, "top" | "left">, size: Size) {
  const width = Math.max(...texts.map(({ length }) => length));
  const wrap = (place: number, length: number) => ((place % length) + length) % length;
  return (well: number) =>
    texts[wrap(rowOf(well, size) - from.top, texts.length)]?.[
      wrap(columnOf(well, size) - from.left, width)
    ] ?? "";
}

export type Reach = "plate" | "right" | "down";

export function repeat(map: PlateMap, variable: string, block: Block, reach: Reach): PlateMap {
  const wells = {
    plate: allWells(map),
    right: wellsIn({ ...block, right: map.columns - 1 }, map),
    down: wellsIn({ ...block, bottom: map.rows - 1 }, map),
  }[reach];
  return paint(map, variable, wells, tiled(textsIn(map, variable, block), block, map));
}

/** Half a turn, for a plate that went into the reader the wrong way round. */
export function turn(map: PlateMap): PlateMap {
  const last = map.rows * map.columns - 1;
  const opposite = (variable: string) => (well: number) =>
    cellsOf(map, variable)[wellName(last - well, map)] ?? "";
  return Object.keys(map.variables).reduce(
    (turned, variable) => paint(turned, variable, allWells(map), opposite(variable)),
    map,
  );
}

/** The map on a plate of this size. Throws if it names wells that the plate lacks. */
export function fitted(map: PlateMap, size: Size): PlateMap {
  const names = new Set(allWells(size).map((well) => wellName(well, size)));
  const outside = Object.values(map.variables)
    .flatMap(Object.keys)
    .find((name) => !names.has(name));
  if (outside) {
    throw new Error(
      `That map names the well ${outside}, but this plate ends at ${[...names].at(-1)}.`,
    );
  }
  return { rows: size.rows, columns: size.columns, variables: map.variables };
}

/**
 * Where cells copied from a spreadsheet go, and each well's text. They start at the selection and
 * are repeated to fill it; with the plate's letters and numbers around them, they go where those say.
 */
export function pasted(text: string, selected: number[], size: Size) {
  let texts = Papa.parse<string[]>(text.replace(/\r?\n$/, ""), { delimiter: "\t" }).data;
  let { top, left } = blockAround(selected, size);
  const [[, ...numbers] = [], ...body] = texts;
  const firstRow = range(size.rows)
    .map(rowLetters)
    .indexOf(body[0]?.[0]?.trim() ?? "");
  const firstColumn = Number(numbers[0]) - 1;
  const isHeaded =
    firstRow >= 0 &&
    Number.isInteger(firstColumn) &&
    firstColumn >= 0 &&
    numbers.every((number, n) => Number(number) === firstColumn + n + 1) &&
    body.every(([letters], n) => letters?.trim() === rowLetters(firstRow + n));
  if (isHeaded) [texts, top, left] = [body.map((row) => row.slice(1)), firstRow, firstColumn];

  const [height, width] = [texts.length, Math.max(...texts.map(({ length }) => length))];
  const block = { top, left, bottom: top + height - 1, right: left + width - 1 };
  if (block.bottom >= size.rows || block.right >= size.columns) {
    throw new Error(
      `The copied cells, ${height} by ${width}, do not fit on the plate from ${rowLetters(top)}${left + 1}.`,
    );
  }
  const around = blockAround(selected, size);
  const fills = !isHeaded && around.bottom >= block.bottom && around.right >= block.right;
  return { wells: fills ? selected : wellsIn(block, size), textOf: tiled(texts, block, size) };
}
