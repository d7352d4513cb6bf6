import { Box, Button, Radio } from "@mantine/core";
import { memo, type ReactNode, useEffect, useRef, useState } from "react";

import { shortened } from "@/components/plot/fitting";
import { formatInteger } from "@/lib/format";

import type { WellLook } from "./looks";
import classes from "./PlateGallery.module.css";
import { allWells, columnOf, rowOf, type Size } from "./wells";

export interface SmallPlate extends Size {
  name: string;
  look: (well: number) => WellLook;
  /** What calls for a closer look. */
  flag?: string;
}

interface Props {
  plates: SmallPlate[];
  chosen: number;
  onChoose: (plate: number) => void;
  /** The chosen plate, large. */
  children: ReactNode;
}

const PAGE = 100;

/** Many plates at a glance, beside the chosen one. */
export function PlateGallery({ plates, chosen, onChoose, children }: Props) {
  const [most, setMost] = useState(PAGE);
  const width = Math.max(460, 16 * (plates[chosen]?.columns ?? 0));
  const [least, letters] = plates.length > 15 ? [64, 10] : [100, 16];
  const names = shortened(
    plates.map(({ name }) => name),
    letters,
  );
  return (
    <div className={classes.gallery}>
      {plates.length > 1 && (
        <Box flex="1 1 340px" miw={0}>
          <Radio.Group aria-label="Plate" value={`${chosen}`} onChange={(n) => onChoose(Number(n))}>
            <Box className={classes.small} style={{ "--least": `${least}px` }}>
              {plates.slice(0, most).map((plate, index) => {
                const title = [plate.name, plate.flag].filter(Boolean).join(": ");
                return (
                  <Radio.Card
                    key={index}
                    value={`${index}`}
                    withBorder={false}
                    className={classes.plate}
                    tabIndex={index === chosen ? 0 : -1}
                    title={title}
                    aria-label={title}
                    data-flagged={plate.flag || undefined}
                  >
                    <Thumbnail plate={plate} />
                    <div>{names[index]}</div>
                  </Radio.Card>
                );
              })}
            </Box>
          </Radio.Group>
          {plates.length > most && (
            <Button size="compact-xs" variant="subtle" onClick={() => setMost(most + PAGE)}>
              Show more of the {formatInteger(plates.length)} plates
            </Button>
          )}
        </Box>
      )}
      <Box flex={`4 1 ${width}px`} miw={0}>
        {children}
      </Box>
    </div>
  );
}

/** A pixel a well. */
const Thumbnail = memo(function Thumbnail({ plate }: { plate: SmallPlate }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    context.clearRect(0, 0, plate.columns, plate.rows);
    for (const well of allWells(plate)) {
      const { color } = plate.look(well);
      if (!color) continue;
      context.fillStyle = color;
      context.fillRect(columnOf(well, plate), rowOf(well, plate), 1, 1);
    }
  }, [plate]);
  return <canvas ref={canvas} width={plate.columns} height={plate.rows} aria-hidden />;
});
