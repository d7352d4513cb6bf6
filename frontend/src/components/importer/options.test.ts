import { expect, test } from "vitest";

import { type ImportOptions, withRole } from "@/lib/roles";

import { changed, withoutDerived } from "./options";

const options: ImportOptions = {
  decimal: ",",
  header_rows: 2,
  sample_column: "bottle",
  roles: { brand: "metadata", pH: "metadata" },
  derived: [
    { kind: "part", name: "brand", column: "name" },
    { kind: "combine", name: "bottle", columns: ["brand", "lot"] },
    { kind: "every", name: "plate", n: 96 },
  ],
};

test("removing a built column removes what was built on it", () => {
  const left = withoutDerived(options, "brand");
  expect(left.derived?.map(({ name }) => name)).toEqual(["plate"]);
  expect(left.sample_column).toBeNull();
  expect(left.roles).toEqual({ pH: "metadata" });
});

test("another sheet forgets the old one's columns and header, but not the decimal mark", () => {
  expect(changed(options, { sheet: "Day 2" })).toMatchObject({
    sheet: "Day 2",
    decimal: ",",
    header_rows: null,
    sample_column: null,
    derived: [],
    merge_similar: null,
  });
});

test("a column has one role at a time", () => {
  const promoted = withRole(options, ["pH"], "sample", "bottle");
  expect([promoted.sample_column, promoted.roles]).toEqual(["pH", { brand: "metadata" }]);
  const demoted = withRole(promoted, ["pH"], "feature", "pH");
  expect([demoted.sample_column, demoted.roles?.pH]).toEqual([null, "feature"]);
  expect(withRole({}, ["name"], "metadata", "name").sample_column).toBe(false);
});
