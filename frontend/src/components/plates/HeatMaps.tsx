import { Group, Stack, Text } from "@mantine/core";
import { type Ref, useMemo, useState } from "react";

import { Choice, Tick } from "@/components/inputs";
import { Hint } from "@/components/kit";

import { type ColourBy, colourPlates, type LeftOut, type Shown } from "./colouring";
import { paintedVariables, type Plates, titleOf } from "./maps";
import { PlateGallery } from "./PlateGallery";

interface Props {
  view: Plates;
  leftOut: LeftOut[];
  chosen: number;
  onChoose: (plate: number) => void;
  /** Without it, the plates are only looked at. */
  onWells?: (wells: number[]) => void;
  pictureRef?: Ref<HTMLDivElement>;
}

/** What there is to show, and the nearest to what the user asked for. */
function choicesOf(view: Plates, wanted: Partial<Shown>) {
  const variables = [...new Set(view.maps.flatMap(paintedVariables))];
  const ways: { value: ColourBy; label: string }[] = [{ value: "reading", label: "Reading" }];
  if (variables.length) ways.push({ value: "replicates", label: "Difference from its replicates" });
  if (view.plates.length > 2)
    ways.push({ value: "plates", label: "Difference from the other plates" });
  for (const name of variables) ways.push({ value: `map:${name}`, label: `Map: ${titleOf(name)}` });
  const readings = view.plates.flatMap((plate) => plate.readings);
  const reads = [...new Set(readings.map(({ read }) => read))];
  const read =
    [wanted.read, view.options.reads?.[0], reads[0]].find((n) => reads.includes(n!)) ?? 0;
  const ofRead = view.plates.map((plate) => plate.readings.filter((each) => each.read === read));
  const times = ofRead.find(({ length }) => length)?.flatMap(({ time }) => time ?? []) ?? [];
  const shown: Shown = {
    by: ways.find(({ value }) => value === wanted.by)?.value ?? "reading",
    read,
    time: times.find((time) => time === wanted.time) ?? times.at(-1) ?? null,
    ownScale: wanted.ownScale ?? false,
  };
  return { ways, reads, times, shown };
}

/** Each plate's readings, drawn over its map. */
export function HeatMaps({ view, leftOut, chosen, onChoose, onWells, pictureRef }: Props) {
  const [wanted, setWanted] = useState<Partial<Shown>>({});
  const { ways, reads, times, shown, plates } = useMemo(() => {
    const choices = choicesOf(view, wanted);
    return { ...choices, plates: colourPlates(view, choices.shown, leftOut) };
  }, [view, wanted, leftOut]);
  const { by, read, time, ownScale } = shown;
  const plate = plates[chosen];
  if (!plate) return null;
  const remark = (
    <>
      {plate.date && ` · ${plate.date.replace("T", " ")}`}
      {plate.flag && (
        <Text span c="var(--mantine-color-yellow-light-color)">{` · ${plate.flag}`}</Text>
      )}
    </>
  );
  const hint = onWells
    ? "Click a well, or drag over several, to leave it out. Click it again to take it back in."
    : "Point at a well to read it.";
  const signs = [
    plate.map !== null && "● sample\u2003■ blank\u2003· empty",
    plate.overflowed.length > 0 && "︽ overflowed",
    leftOut.length > 0 && "✕ left out",
  ];

  return (
    <Stack gap="sm">
      <Group gap="sm" align="end">
        {ways.length > 1 && (
          <Choice
            label="Colour by"
            data={ways}
            value={by}
            onChange={(by) => setWanted({ ...wanted, by })}
          />
        )}
        {reads.length > 1 && (
          <Choice
            maw={260}
            label="Read shown"
            data={reads.map((n) => ({ value: n, label: view.reads[n]?.name ?? "" }))}
            value={read}
            onChange={(read) => setWanted({ ...wanted, read })}
          />
        )}
        {times.length > 1 && (
          <Choice
            label="Time shown"
            data={times.map((each) => ({
              value: each,
              label:
                view.reads[read]?.time_unit === "steps"
                  ? `Step ${each}`
                  : `${Number(each.toPrecision(5))} ${view.reads[read]?.time_unit}`,
            }))}
            value={`${time}`}
            onChange={(time) => setWanted({ ...wanted, time })}
          />
        )}
        {plates.length > 1 && plate.scale && (
          <Tick
            mb={7}
            label="A scale for each plate"
            checked={ownScale}
            onChange={(ownScale) => setWanted({ ...wanted, ownScale })}
          />
        )}
      </Group>
      <PlateGallery
        {...{ plates, chosen, onChoose, remark }}
        picture={{ ref: pictureRef, label: `Wells of ${plate.name}`, hint, onChoose: onWells }}
        scale={plate.scale}
        colors={plate.scale ? [] : plate.colors}
      >
        <Hint>{signs.filter(Boolean).join("\u2003")}</Hint>
      </PlateGallery>
    </Stack>
  );
}
