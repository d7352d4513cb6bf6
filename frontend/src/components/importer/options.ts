import type { Problem } from "@/lib/client";
import type { ColumnSummary } from "@/lib/experiment";
import type { ImportOptions } from "@/lib/roles";

export type Derived = NonNullable<ImportOptions["derived"]>[number];

export const ABOUT_COLUMNS: ImportOptions = {
  sample_column: null,
  group_replicates: null,
  roles: {},
  derived: [],
  fill_down: null,
  merge_similar: null,
  rename: {},
};
const ABOUT_SHEET: ImportOptions = {
  orientation: null,
  pivot: null,
  skip_rows: null,
  header_rows: null,
  feature_sheet: null,
  name_column: null,
};

/** Whether a refusal is of an option that names columns, which another layout may have taken away. */
export function isAboutColumns(problems: Problem[] = []): boolean {
  return problems.some(({ field }) => (field?.split(".")[1] ?? "") in ABOUT_COLUMNS);
}

/** Another sheet or orientation has other columns, so what was said about the old ones goes. */
export function changed(options: ImportOptions, changes: ImportOptions): ImportOptions {
  if ("sheet" in changes) return { ...options, ...ABOUT_COLUMNS, ...ABOUT_SHEET, ...changes };
  if ("orientation" in changes) return { ...options, ...ABOUT_COLUMNS, pivot: null, ...changes };
  if ("feature_sheet" in changes) return { ...options, name_column: null, ...changes };
  return { ...options, ...changes };
}

/** The options with a column renamed wherever they mention it. An empty name takes that back. */
export function withName(
  options: ImportOptions,
  column: ColumnSummary,
  name: string,
): ImportOptions {
  const inFile = column.former_name ?? column.name;
  const rename = Object.fromEntries(
    Object.entries(options.rename ?? {}).filter(([key]) => key !== inFile),
  );
  const isNew = name !== "" && name !== inFile;
  if (isNew) rename[inFile] = name;
  const now = (each: string) =>
    each === column.name || each === inFile ? (isNew ? name : inFile) : each;
  const { sample_column: sample, group_replicates: grouping } = options;
  return {
    ...options,
    rename,
    roles: Object.fromEntries(
      Object.entries(options.roles ?? {}).map(([key, role]) => [now(key), role]),
    ),
    sample_column: Array.isArray(sample) ? sample.map(now) : sample && now(sample),
    group_replicates:
      typeof grouping === "object" && grouping ? mentioning(grouping, now) : grouping,
    derived: options.derived?.map((derived) => mentioning(derived, now)),
    fill_down: options.fill_down?.map(now),
    merge_similar: options.merge_similar?.map(now),
  };
}

function mentioning<Rule extends object>(rule: Rule, now: (name: string) => string): Rule {
  const { column, columns, clock } = rule as {
    column?: string;
    columns?: string[];
    clock?: string;
  };
  return {
    ...rule,
    ...(column && { column: now(column) }),
    ...(columns && { columns: columns.map(now) }),
    ...(clock && { clock: now(clock) }),
  };
}

/** The columns that describe the rows, and that an option can name. */
export function namingColumns(table: { columns: ColumnSummary[] }): ColumnSummary[] {
  return table.columns.filter(({ role, generated }) => role !== "feature" && !generated);
}

export function sourcesOf(derived: Derived): string[] {
  if (derived.kind === "every") return [];
  return derived.kind === "combine" ? derived.columns : [derived.column];
}

/** The options without a built column, the columns built from it, and every mention of them. */
export function withoutDerived(options: ImportOptions, name: string): ImportOptions {
  const gone = new Set([name]);
  for (const derived of options.derived ?? []) {
    if (sourcesOf(derived).some((source) => gone.has(source))) gone.add(derived.name);
  }
  const stays = (column: string) => !gone.has(column);
  return {
    ...options,
    derived: options.derived?.filter((derived) => stays(derived.name)),
    roles: Object.fromEntries(Object.entries(options.roles ?? {}).filter(([key]) => stays(key))),
    sample_column: [options.sample_column || []].flat().every(stays) ? options.sample_column : null,
    fill_down: options.fill_down?.filter(stays),
    merge_similar: options.merge_similar?.filter(stays),
  };
}

export function describeDerived(derived: Derived): string {
  switch (derived.kind) {
    case "combine":
      return derived.columns.join(" + ");
    case "part":
      return `part of ${derived.column}`;
    case "pattern":
      return `${derived.pattern} in ${derived.column}`;
    case "every":
      return `every ${derived.n} rows`;
  }
}
