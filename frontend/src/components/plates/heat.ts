/** What a heat map shows. None of this reaches the table. */
import { BLUE_TO_RED, type Scale, VIRIDIS } from "./looks";
import type { Contents } from "./maps";

/** By well. */
export type Values = (number | null)[];

const ascending = (values: Values) => Float64Array.from(values.filter((v) => v !== null)).sort();
const at = (sorted: Float64Array, share: number) =>
  sorted[Math.round(share * (sorted.length - 1))] ?? 0;

function median(values: Values): number | null {
  const sorted = ascending(values);
  const middle = (sorted.length - 1) / 2;
  return sorted.length < 2 ? null : (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

const minus = (value: number | null, typical: number | null | undefined) =>
  value === null || typical == null ? null : value - typical;

/** Each reading less the median of the wells that hold the same: bubbles and edges stand out. */
export function againstReplicates(values: Values, contents: Contents[]): Values {
  const groups = Map.groupBy(values, (_, well) => contents[well]?.text);
  const medians = new Map([...groups].map(([text, group]) => [text, median(group)]));
  return values.map((value, well) => minus(value, medians.get(contents[well]?.text)));
}

/** Each reading less the median of that well on all plates of its size: a turned one stands out. */
export function againstPlates(plates: Values[]): Values[] {
  const medians = new Map(
    [...Map.groupBy(plates, ({ length }) => length)].map(([length, alike]) => [
      length,
      Array.from({ length }, (_, well) => median(alike.map((values) => values[well] ?? null))),
    ]),
  );
  return plates.map((values) =>
    values.map((value, well) => minus(value, medians.get(values.length)?.[well])),
  );
}

/** The ends are cut, or one wild well would leave all the others one colour. */
export function readingScale(values: Values): Scale {
  const sorted = ascending(values);
  return { low: at(sorted, 0.01), high: at(sorted, 0.99), colors: VIRIDIS };
}

/** Wide enough that ordinary scatter stays pale. */
export function differenceScale(values: Values): Scale {
  const sizes = ascending(values.map((value) => value && Math.abs(value)));
  const limit = Math.max(at(sizes, 0.99), 10 * at(sizes, 0.5)) || at(sizes, 1);
  return { low: -limit, high: limit, colors: BLUE_TO_RED };
}
