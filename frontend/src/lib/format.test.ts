import { expect, test } from "vitest";

import { count, formatNumber, formatPercent } from "./format";

test.each([
  [0.85, "0.850"],
  [-12.345, "-12.3"],
  [999.4, "999"],
  [999.6, "1,000"],
  [123456.7, "123,457"],
  [0.00099996, "0.00100"],
  [0.0000123456, "1.23e-5"],
  [98765432, "9.88e7"],
  [0, "0"],
  [null, "–"],
])("%s is shown as %s", (value, shown) => {
  expect(formatNumber(value)).toBe(shown);
});

test.each([
  [26 / 30, "87%"],
  [0.125, "13%"],
  [0.0364, "3.6%"],
  [0.0996, "10%"],
  [0.9996, "99.9%"],
  [1e-4, "<0.1%"],
  [0, "0%"],
  [1, "100%"],
  [1.15, "115%"],
])("the share %s is shown as %s", (share, shown) => {
  expect(formatPercent(share)).toBe(shown);
});

test.each([
  [[0.972, 0.974, 0.85], "97.2% 97.4% 85.0%"],
  [[0.9721, 0.9724], "97.21% 97.24%"],
  [[0.1 + 0.2, 0.3, 0.972], "30% 30% 97%"],
])("the compared shares %s are shown as %s", (shares, shown) => {
  expect(shares.map((share) => formatPercent(share, shares)).join(" ")).toBe(shown);
});

test("counts agree with their noun", () => {
  expect([count(1, "row"), count(1200, "row"), count(0, "class", "classes")]).toEqual([
    "1 row",
    "1,200 rows",
    "0 classes",
  ]);
});
