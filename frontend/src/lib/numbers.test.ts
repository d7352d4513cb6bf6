import { expect, test } from "vitest";

import { readNumber, splitNumbers } from "./numbers";

test.each([
  ["1,5", [1.5]],
  ["1,5; 2,5", [1.5, 2.5]],
  ["1,5, 2,5,", [1.5, 2.5]],
  ["1, 5", [1, 5]],
  ["1,2,3", [1, 2, 3]],
  ["0.1,1", [0.1, 1]],
  ["1,5e-3 −2", [0.0015, -2]],
])("%s is a list", (text, numbers) => {
  expect(splitNumbers(text).map(readNumber)).toEqual(numbers);
});

test("a comma divides whole numbers", () => {
  expect(splitNumbers("1,5", true)).toEqual(["1", "5"]);
});
