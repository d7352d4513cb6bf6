import type { ColumnSummary } from "@/lib/experiment";
import type { ImportOptions } from "@/lib/roles";

export type Derived = NonNullable<ImportOptions["derived"]>[number];

const ABOUT_COLUMNS: ImportOptions = {
  sample_column: null,
  group_replicates: null,
  roles: {},
  derived: [],
  fill_down: null,
  merge_similar: null,
};
const ABOUT_SHEET: ImportOptions = { orientation: null, skip_rows: null, header_rows: null };

/** Another sheet or orientation has other columns, so what was said about the old ones goes. */
export function changed(options: ImportOptions, changes: ImportOptions): ImportOptions {
  if ("sheet" in changes) return { ...options, ...ABOUT_COLUMNS, ...ABOUT_SHEET, ...changes };
  if ("orientation" in changes) return { ...options, ...ABOUT_COLUMNS, ...changes };
  return { ...options, ...changes };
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
