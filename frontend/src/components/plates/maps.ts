import type { Schemas } from "@/lib/client";
import { count, formatInteger } from "@/lib/format";

import { allWells, type Size, wellName } from "./wells";

export type PlateMap = Schemas["PlateMap"];
export type Plate = Schemas["PlateView"];
export type Plates = Schemas["PlatesView"];
export type PlateOptions = Schemas["PlateOptions-Input"];

/** The variables that have a meaning. */
export const MEANINGS = new Map([
  ["sensor", { title: "Sensor", help: "The dye or receptor. Each sensor becomes a feature." }],
  ["role", { title: "Role", help: "Blanks give I₀. A painted well without a role is a sample." }],
  ["sample", { title: "Sample", help: "Leave it unpainted if each plate holds one sample." }],
]);

export const titleOf = (variable: string) => MEANINGS.get(variable)?.title ?? variable;

export const emptyMap = ({ rows, columns }: Size): PlateMap => ({ rows, columns, variables: {} });

export function cellsOf({ variables }: PlateMap, variable: string): Record<string, string> {
  return (Object.hasOwn(variables, variable) && variables[variable]) || {};
}

export function paintedVariables(map: PlateMap): string[] {
  return Object.keys(map.variables).filter((name) => Object.keys(cellsOf(map, name)).length > 0);
}

export function mapOf(plate: Plate, { maps }: Plates): PlateMap {
  return (plate.map !== null && maps[plate.map]) || emptyMap(plate);
}

export function describePlates({ plates, sensors }: Plates): string {
  const sizes = [...new Set(plates.map(({ rows, columns }) => rows * columns))];
  const unmapped = plates.filter(({ map }) => map === null).length;
  const wells = `${sizes.map((size) => formatInteger(size)).join(" or ")} wells`;
  const start = `${count(plates.length, "plate")} of ${wells}`;
  if (unmapped === plates.length)
    return `${start}. There is no map to say which wells hold sensors, samples and blanks, so each well is a row.`;
  return [
    start,
    sensors.length > 0 && count(sensors.length, "sensor"),
    unmapped > 0 && `${unmapped} without a map`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** What a map says of one well. */
export interface Contents {
  name: string;
  role: string;
  sensor?: string;
  /** Wells of one role and sample are outlined together. */
  region: string;
  /** The same for replicates. */
  text: string;
}

/** By well. Without a map, every well is a sample. */
export function contentsOf(map: PlateMap, size: Size): Contents[] {
  const variables = paintedVariables(map);
  return allWells(size).map((well) => {
    const name = wellName(well, size);
    const value = (variable: string) => cellsOf(map, variable)[name];
    const named = variables.filter(value);
    const role = value("role") ?? (named.length > 0 || variables.length === 0 ? "sample" : "empty");
    const labels = named.filter((each) => each !== "role").map((each) => `${each} ${value(each)}`);
    return {
      name,
      role,
      sensor: value("sensor"),
      region: `${role} ${value("sample") ?? ""}`,
      text: [...labels, ...(role === "sample" ? [] : [role])].join(", "),
    };
  });
}

/** All plates, those without a map of their own, or some by name. */
export type Scope = "all" | "rest" | string[];

/** The options to change so that these plates have this map. */
export function withMap(own: Schemas["ChosenMap"][], map: PlateMap, scope: Scope): PlateOptions {
  if (scope === "all") return { map, maps: [] };
  if (scope === "rest") return { map, maps: own };
  const others = own
    .map((each) => ({ ...each, plates: each.plates.filter((name) => !scope.includes(name)) }))
    .filter(({ plates }) => plates.length > 0);
  return { maps: [...others, { plates: scope, map }] };
}
