import type { Schemas } from "./client";
import type { Role } from "./experiment";

export type ImportOptions = Schemas["ImportOptions-Input"];

export const ROLES: Record<Role, { label: string; help: string }> = {
  sample: { label: "Sample", help: "Rows with the same name are replicates" },
  metadata: { label: "Metadata", help: "A class, a reference value, a date" },
  feature: { label: "Feature", help: "A measurement that models learn from" },
};
export const ROLE_NAMES = Object.keys(ROLES) as Role[];

/** The options under which these columns take a role. `sampleColumn` is the present one. */
export function withRole(
  options: ImportOptions,
  names: string[],
  role: Role,
  sampleColumn: string | null,
): ImportOptions {
  if (role === "sample") return withSample(options, names);
  const losesSample = sampleColumn !== null && names.includes(sampleColumn);
  // Taking back a choice returns to the sample column that the file itself suggests.
  const wasChosen =
    Boolean(options.sample_column) || options.roles?.[sampleColumn ?? ""] === "sample";
  const base = losesSample
    ? { ...withSample(options, []), ...(wasChosen && { sample_column: null }) }
    : options;
  const changed = Object.fromEntries(names.map((name) => [name, role]));
  return { ...base, roles: { ...base.roles, ...changed } };
}

/** The options under which these columns, together, name the sample. */
export function withSample(options: ImportOptions, names: string[]): ImportOptions {
  const roles = Object.entries(options.roles ?? {}).filter(
    ([name, role]) => role !== "sample" && !names.includes(name),
  );
  return {
    ...options,
    roles: Object.fromEntries(roles),
    // A rule for replicates was about the former sample column.
    ...(typeof options.group_replicates === "object" && { group_replicates: null }),
    sample_column: names.length > 1 ? names : (names[0] ?? false),
  };
}
