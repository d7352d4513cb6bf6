import { Button, Group, Text } from "@mantine/core";
import { Pipette } from "lucide-react";
import { useState } from "react";

import { Choice, NumberField, Tick } from "@/components/inputs";
import { SmallButton } from "@/components/kit";
import { Section } from "@/components/Page";
import { PlatePicture } from "@/components/plates/PlatePicture";

import type { PhotoOptions } from "./ColourFields";
import { asPoint, fromCorner, placeOf, type Point } from "./perspective";
import { type Photo, PhotoGrid } from "./PhotoGrid";
import classes from "./Photos.module.css";

interface Props {
  photos: Photo[];
  options: PhotoOptions;
  /** Gets only the fields that change. */
  onChange: (changes: PhotoOptions) => void;
}

const swapped = (corners: number[][]) => [0, 3, 2, 1].map((index) => asPoint(corners[index]));

/** Each picture with its sampled spots and their colours, and the means to correct the grid. */
export function PhotoEditor({ photos, options, onChange: change }: Props) {
  const [file, setFile] = useState(photos.find(({ doubt }) => doubt)?.file);
  const [wantsWhole, setWhole] = useState<boolean>();
  const [picking, setPicking] = useState(false);
  const [alone, setAlone] = useState(false);
  const photo = photos.find((each) => each.file === file) ?? photos[0];
  if (!photo) return null;
  const { rows, columns } = photo;
  const corners = options.pictures?.[photo.file] ?? photo.corners;
  const whole = wantsWhole ?? photo.doubt !== null;
  const isSeries = photos.length > 1;

  function place(to: number[][], others = options.pictures, isAlone = alone) {
    const size = { rows: options.rows ?? rows, columns: options.columns ?? columns };
    const carried = isAlone ? {} : { corners: to, follow: options.corners ? options.follow : true };
    change({ ...size, ...carried, pictures: { ...others, [photo!.file]: to } });
  }

  const everyOwn = (turn: (corners: number[][]) => number[][]) =>
    Object.fromEntries(Object.entries(options.pictures ?? {}).map(([n, own]) => [n, turn(own)]));

  function setA1(first: number) {
    const turn = (own: number[][]) => fromCorner({ rows, columns, corners: own }, first);
    const to = turn(corners);
    place(to, alone ? options.pictures : everyOwn(turn));
  }

  function pickWhite(point: Point) {
    change({ white: placeOf({ rows, columns, corners }, point) });
    setPicking(false);
  }

  const side = (field: "rows" | "columns", label: string) => (
    <NumberField
      size="xs"
      w={76}
      label={label}
      min={1}
      max={100}
      whole
      clampBehavior="strict"
      placeholder={String(photo[field])}
      value={options[field] ?? ""}
      onChange={(value) => change({ [field]: Number(value) || null })}
    />
  );
  const isPlaced = Boolean(options.corners) || Object.keys(options.pictures ?? {}).length > 0;

  return (
    <Section
      title={isSeries ? "Photographs" : "Photograph"}
      description={
        picking
          ? "Click a white or grey patch that lies in the same place beside every plate."
          : "The rings are the sampled spots. Check A1, and drag a corner onto its well if they miss."
      }
      actions={
        isSeries && (
          <Choice
            maw={260}
            aria-label="Picture"
            data={photos.map(({ file, doubt }) => ({
              value: file,
              label: doubt ? `In doubt: ${file}` : file,
            }))}
            value={photo.file}
            onChange={setFile}
          />
        )
      }
    >
      <div className={classes.beside}>
        <PhotoGrid
          key={photo.file}
          {...{ photo, corners }}
          whole={whole || picking}
          onCorners={place}
          onPick={picking ? pickWhite : undefined}
        />
        <div>
          <PlatePicture
            label="The colours that were taken"
            size={photo}
            tallest="380px"
            hint="The colours that were taken."
            look={(well) => ({ color: photo.colours[well] ?? undefined })}
            describe={(well) => describeColour(photo.colours[well])}
          />
          {photo.doubt && <Text c="var(--mantine-color-error)">In doubt: {photo.doubt}.</Text>}
          {photo.doubt && photo.colours.some(Boolean) && (
            <SmallButton mt="xs" onClick={() => place(corners, options.pictures, true)}>
              The grid is right
            </SmallButton>
          )}
        </div>
      </div>
      <Group gap="xs" align="end">
        {side("rows", "Rows")}
        {side("columns", "Columns")}
        <Choice label="A1 is" data={cornerChoices(corners)} value="0" onChange={setA1} />
        <NumberField
          size="xs"
          w={90}
          label="Spot size, %"
          title="The sampled spot's diameter, as a share of the distance between wells"
          min={5}
          max={100}
          step={5}
          whole
          startValue={Math.round(photo.spot * 100)}
          placeholder={String(Math.round(photo.spot * 100))}
          value={options.spot ? Math.round(options.spot * 100) : ""}
          onChange={(value) => {
            const spot = Number(value) / 100;
            if (value === "" || (spot >= 0.05 && spot <= 1)) change({ spot: spot || null });
          }}
        />
        <SmallButton
          onClick={() =>
            change({
              rows: columns,
              columns: rows,
              corners: swapped(corners),
              follow: options.corners ? options.follow : true,
              pictures: { ...everyOwn(swapped), [photo.file]: swapped(corners) },
              white: options.white && [...options.white].reverse(),
            })
          }
        >
          Swap rows and columns
        </SmallButton>
        <Button
          size="xs"
          variant={picking ? "light" : "default"}
          leftSection={<Pipette size={14} />}
          onClick={() => (options.white ? change({ white: null }) : setPicking(!picking))}
        >
          {options.white ? "No white balance" : picking ? "Cancel" : "White balance"}
        </Button>
        {isPlaced && (
          <SmallButton onClick={() => change({ corners: null, pictures: {} })}>
            Find the grid again
          </SmallButton>
        )}
      </Group>
      <Group gap="md">
        <Tick label="Show the whole picture" checked={whole} onChange={setWhole} />
        {isSeries && <Tick label="Change this picture only" checked={alone} onChange={setAlone} />}
        {isSeries && options.corners && (
          <Tick
            label="Follow the plate where it has moved"
            checked={options.follow ?? false}
            onChange={(follow) => change({ follow })}
          />
        )}
      </Group>
    </Section>
  );
}

function describeColour(colour: string | null | undefined): string {
  if (!colour) return "no colour";
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return `R ${red}, G ${green}, B ${blue}`;
}

/** Each corner by where it lies in the picture. A strip has only two. */
function cornerChoices(corners: number[][]) {
  const points = corners.map(asPoint);
  const middle = (axis: 0 | 1) => points.reduce((sum, point) => sum + point[axis] / 4, 0);
  const labels = points.map(
    ([x, y]) => `${y <= middle(1) ? "Top" : "Bottom"} ${x <= middle(0) ? "left" : "right"}`,
  );
  return labels
    .map((label, index) => ({ value: index, label }))
    .filter((_, index) => points.findIndex((p) => p.join() === points[index]?.join()) === index);
}
