import type { Schemas } from "@/lib/client";
import { formatNumber } from "@/lib/format";

import { againstPlates, againstReplicates, differenceScale, readingScale } from "./heat";
import { colorOn, mapLook, type Scale, valueColors, type WellLook } from "./looks";
import { cellsOf, contentsOf, mapOf, type Plate, type Plates } from "./maps";

export type LeftOut = Schemas["LeftOutWell-Input"];
/** A variable of the map follows the colon. */
export type ColourBy = "reading" | "replicates" | "plates" | `map:${string}`;

export interface Shown {
  by: ColourBy;
  read: number;
  time: number | null;
  ownScale: boolean;
}

export interface ColouredPlate extends Plate {
  look: (well: number) => WellLook;
  describe: (well: number) => string;
  flag?: string;
  scale?: Scale;
  /** Of the variable's values on this plate. */
  colors: [name: string, color: string][];
}

/** The reading nearest in time, for plates are not read at quite the same moments. */
function valuesOf(plate: Plate, { read, time }: Shown) {
  const gap = (each: Schemas["ShownRead"]) => Math.abs((each.time ?? 0) - (time ?? 0));
  const [nearest] = plate.readings
    .filter((each) => each.read === read)
    .sort((a, b) => gap(a) - gap(b));
  return nearest?.values ?? Array<null>(plate.rows * plate.columns).fill(null);
}

export function colourPlates(view: Plates, shown: Shown, leftOut: LeftOut[]): ColouredPlate[] {
  const { by, ownScale } = shown;
  const known = new Map<string, ReturnType<typeof contentsOf>>();
  const leftOutBy = Map.groupBy(leftOut, ({ plate }) => plate);
  const plates = view.plates.map((plate) => {
    const key = `${plate.map} ${plate.rows} ${plate.columns}`;
    const contents = known.get(key) ?? contentsOf(mapOf(plate, view), plate);
    known.set(key, contents);
    const reasons = new Map(leftOutBy.get(plate.name)?.map(({ well, reason }) => [well, reason]));
    const readings = valuesOf(plate, shown);
    const kept = readings.map((value, well) => (reasons.has(contents[well]!.name) ? null : value));
    return { plate, contents, reasons, readings, kept };
  });
  const kept = plates.map((each) => each.kept);
  const heat =
    by === "plates"
      ? againstPlates(kept)
      : by === "replicates"
        ? plates.map((each) => againstReplicates(each.kept, each.contents))
        : kept;
  const used = heat.map((values, n) =>
    values.filter((_, well) => plates[n]?.contents[well]?.role !== "empty"),
  );
  const scaleOf = by === "reading" ? readingScale : differenceScale;
  const shared = scaleOf(used.flat());
  const variable = by.startsWith("map:") ? by.slice(4) : undefined;
  const colors = valueColors(
    variable ?? "",
    view.maps.flatMap((map) => Object.values(cellsOf(map, variable ?? ""))),
  );

  return plates.map(({ plate, contents, reasons, readings }, n) => {
    const scale = variable ? undefined : ownScale ? scaleOf(used[n]!) : shared;
    const overflowed = new Set(plate.overflowed);
    const cells = cellsOf(mapOf(plate, view), variable ?? "sensor");
    const textOf = (well: number) =>
      variable === "role" ? contents[well]!.role : cells[contents[well]!.name];
    const present = new Set(variable ? contents.map((_, well) => textOf(well)) : []);
    return {
      ...plate,
      scale,
      colors: [...colors].filter(([name]) => present.has(name)),
      flag: plate.same_as.length ? `the same readings as ${plate.same_as.join(", ")}` : undefined,
      look(well) {
        const held = contents[well]!;
        if (reasons.has(held.name)) return { ...mapLook(held), mark: "cross" };
        const [text, value] = [textOf(well), heat[n]?.[well]];
        if (!scale) return { ...mapLook(held), text, color: colors.get(text ?? "") };
        if (value != null) return { ...mapLook(held), text, color: colorOn(scale, value) };
        return { ...mapLook(held), mark: overflowed.has(held.name) ? "overflow" : undefined };
      },
      describe(well) {
        const { name, text } = contents[well]!;
        const [reading, value] = [readings[well], heat[n]?.[well]];
        const absent = overflowed.has(name) ? "overflowed" : "no reading";
        return [
          reading == null ? absent : formatNumber(reading, 4),
          scale &&
            by !== "reading" &&
            value &&
            `${formatNumber(Math.abs(value))} ${value > 0 ? "above" : "below"} the median`,
          text,
          reasons.has(name) && `left out (${reasons.get(name) || "no reason given"})`,
        ]
          .filter(Boolean)
          .join(" · ");
      },
    };
  });
}
