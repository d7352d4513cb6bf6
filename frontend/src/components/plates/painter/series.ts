import { columnOf, rowOf, type Size } from "../wells";

export type Along = "columns" | "rows" | "across" | "down";
export type Rule = "add" | "multiply" | "divide";

/** Which value of a series each well takes, when `each` columns, rows or wells share one. */
export function placesIn(wells: number[], size: Size, along: Along, each: number) {
  const keyOf = (well: number) =>
    ({
      columns: columnOf(well, size),
      rows: rowOf(well, size),
      across: well,
      down: columnOf(well, size) * size.rows + rowOf(well, size),
    })[along];
  const keys = [...new Set(wells.map(keyOf))].sort((a, b) => a - b);
  const places = new Map(keys.map((key, place) => [key, Math.floor(place / each)]));
  return (well: number) => places.get(keyOf(well)) ?? 0;
}

// A sign counts only at the start: "dye-1" goes on to "dye-2".
const LAST_NUMBER = /^(.*?)((?:^-)?\d+(?:[.,]\d+)?(?:e-?\d+)?)(\D*)$/;

export const hasNumber = (text: string) => LAST_NUMBER.test(text);

/** The text with its last number moved on: "S01" to "S02", "100 µM" to "50 µM". */
export function stepped(first: string, rule: Rule, step: number, place: number): string {
  const [, before, digits, after] = LAST_NUMBER.exec(first) ?? [];
  if (digits === undefined || place === 0) return first;
  const start = Number(digits.replace(",", "."));
  const factor = step ** (rule === "divide" ? -place : place);
  const value =
    rule === "add" ? (start + step * place).toPrecision(12) : (start * factor).toPrecision(6);
  const text = `${Number(value)}`.replace(".", digits.includes(",") ? "," : ".");
  return before + (/^0\d+$/.test(digits) ? text.padStart(digits.length, "0") : text) + after;
}
