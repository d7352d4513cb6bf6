import Papa from "papaparse";
import { expect, test } from "vitest";

import { toCsv } from "./download";

const readBack = (cells: (string | number)[]) => Papa.parse<string[]>(toCsv([cells])).data[0];

test.each(["=1+1", "+A1", "-1+1", "@SUM(A1)", "\t=1", "=1\n+1", "-1\n=2"])(
  "%j is not left as a formula",
  (text) => expect(readBack([text, "x"])).toEqual([`'${text}`, "x"]),
);

test("numbers and ordinary text are unchanged, at full precision", () => {
  const cells = [-0.1234567890123, "-4", 'tea, "green"', "001"];
  expect(readBack(cells)).toEqual(cells.map(String));
});
