import { expect, test } from "vitest";

import { fitted, shortened } from "./fitting";

test("names that share their end, or both ends, stay apart", () => {
  const names = ["Fructose_run_1", "Glucose_run_1", "plate_day1_final", "plate_day2_final"];
  expect(new Set(shortened(names, 10)).size).toBe(names.length);
});

test("scores do not stand in for the part of the names that differs", () => {
  const names = ["one", "two"].map((each, n) => `A long class ${each} of the register (0.${n}5)`);
  expect(shortened(names, 21)).toEqual(["…ss one of…ter (0.05)", "…ss two of…ter (0.15)"]);
});

test("a narrow plot names fewer bars, each at its own place", () => {
  const tickvals = [...Array(48).keys()];
  const xaxis = { tickvals, ticktext: tickvals.map(String) };
  const at = (width: number) =>
    fitted({ traces: [], x: "", y: "", layout: { xaxis } }, width, 400).layout?.xaxis;
  expect(at(900)).toEqual(xaxis);
  const even = tickvals.filter((n) => n % 2 === 0);
  expect(at(340)).toEqual({ tickvals: even, ticktext: even.map(String) });
});
