import { Button } from "@mantine/core";
import { Paintbrush } from "lucide-react";
import { useRef, useState } from "react";

import { Section } from "@/components/Page";

import type { LeftOut } from "./colouring";
import { HeatMaps } from "./HeatMaps";
import { LeaveOutDialog, LeftOutList } from "./LeftOutWells";
import { describePlates, mapOf, type PlateOptions, type Plates, withMap } from "./maps";
import { MapPainter } from "./painter/MapPainter";
import { wellName } from "./wells";

export interface PlateProps {
  view: Plates;
  /** As they were sent. What they leave open, the view has settled. */
  options: PlateOptions;
  onChange: (changes: PlateOptions) => void;
}

const keyOf = ({ plate, well }: LeftOut) => `${well} ${plate}`;

/** The plates behind a table, with their maps and the wells that are left out. */
export function PlatesEditor({ view, options, onChange }: PlateProps) {
  const [wanted, setChosen] = useState(0);
  const [painting, setPainting] = useState(false);
  const [leaving, setLeaving] = useState<number[]>();
  const picture = useRef<HTMLDivElement>(null);
  const mapButton = useRef<HTMLButtonElement>(null);
  const chosen = Math.min(wanted, view.plates.length - 1);
  const plate = view.plates[chosen];
  if (!plate) return null;
  const leftOut = options.left_out ?? view.options.left_out;
  const ownMaps = options.maps ?? view.options.maps;
  // Mending a model's map does not make its sample names and labels true of new plates.
  const borrowed = (options.places_only ?? view.options.places_only) && { places_only: true };

  function without(wells: LeftOut[]) {
    const gone = new Set(wells.map(keyOf));
    return leftOut.filter((each) => !gone.has(keyOf(each)));
  }

  const toggle = (wells: number[]) => {
    const rest = without(wells.map((well) => ({ plate: plate.name, well: wellName(well, plate) })));
    if (leftOut.length - rest.length >= wells.length) onChange({ left_out: rest });
    else setLeaving(wells);
  };

  return (
    <Section
      title="Plates"
      description={describePlates(view)}
      actions={
        <Button
          ref={mapButton}
          variant={plate.map === null ? "light" : "default"}
          leftSection={<Paintbrush size={14} />}
          onClick={() => setPainting(true)}
        >
          {plate.map === null ? "Add a plate map" : "Edit the plate map"}
        </Button>
      }
    >
      <HeatMaps
        {...{ view, leftOut, chosen }}
        onChoose={setChosen}
        onWells={toggle}
        pictureRef={picture}
      />
      <LeftOutList wells={leftOut} onTakeBack={(wells) => onChange({ left_out: without(wells) })} />
      {leaving && (
        <LeaveOutDialog
          plate={plate}
          plates={view.plates}
          wells={leaving}
          onLeaveOut={(wells) => onChange({ left_out: [...without(wells), ...wells] })}
          onClose={() => {
            setLeaving(undefined);
            picture.current?.focus();
          }}
        />
      )}
      {painting && (
        <MapPainter
          {...{ view, plate, ownMaps }}
          initial={
            ownMaps.find(({ plates }) => plates.includes(plate.name))?.map ??
            options.map ??
            mapOf(plate, view)
          }
          onApply={(map, scope) => onChange({ ...withMap(ownMaps, map, scope), ...borrowed })}
          onClose={() => {
            setPainting(false);
            mapButton.current?.focus();
          }}
        />
      )}
    </Section>
  );
}
