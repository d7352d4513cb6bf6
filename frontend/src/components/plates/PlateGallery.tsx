import { Box, Button, Group, Radio, Text } from "@mantine/core";
import { type ComponentProps, memo, type ReactNode, useEffect, useRef, useState } from "react";

import { Prose, Swatch } from "@/components/kit";
import { shortened } from "@/components/plot/fitting";
import { formatInteger, formatNumber } from "@/lib/format";

import type { Scale, WellLook } from "./looks";
import classes from "./PlateGallery.module.css";
import { PlatePicture } from "./PlatePicture";
import { allWells, columnOf, rowOf, type Size } from "./wells";

export interface SmallPlate extends Size {
  name: string;
  look: (well: number) => WellLook;
  describe: (well: number) => string;
  /** What calls for a closer look. */
  flag?: string;
}

interface Props {
  plates: SmallPlate[];
  chosen: number;
  onChoose: (plate: number) => void;
  /** From here on, of the chosen plate, which is drawn large. This follows its name. */
  remark: ReactNode;
  picture: Omit<ComponentProps<typeof PlatePicture>, "size" | "look" | "describe">;
  scale?: Scale | false;
  colors: [name: string, color: string][];
  /** Ends the key. */
  children?: ReactNode;
}

const PAGE = 100;
const MOST_IN_KEY = 16;

/** Many plates at a glance, beside the chosen one. */
export function PlateGallery({ plates, chosen, onChoose, scale, colors, ...large }: Props) {
  const { name, rows, columns, look, describe } = plates[chosen]!;
  const [most, setMost] = useState(PAGE);
  const width = Math.max(460, 16 * columns);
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
        <Prose mb={4}>
          <b>{name}</b>
          {large.remark}
        </Prose>
        <PlatePicture
          key={`${rows} ${columns}`}
          size={{ rows, columns }}
          {...{ look, describe, ...large.picture }}
        />
        <Group gap="md" style={{ rowGap: 2 }}>
          {scale && <ScaleKey scale={scale} />}
          <ColorKey colors={colors} />
          {large.children}
        </Group>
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

function ScaleKey({ scale: { low, high, colors } }: { scale: Scale }) {
  return (
    <Group gap={6} wrap="nowrap">
      <Text size="xs">{formatNumber(low)}</Text>
      <Box w={110} h={8} bdrs={2} bg={`linear-gradient(to right, ${colors.join(", ")})`} />
      <Text size="xs">{formatNumber(high)}</Text>
    </Group>
  );
}

/** Too many colours to tell apart get no key: pointing at a well names it. */
function ColorKey({ colors }: { colors: [name: string, color: string][] }) {
  if (colors.length > MOST_IN_KEY) return null;
  return colors.map(([name, color]) => (
    <Text key={name} size="xs" maw={220} truncate>
      <Swatch color={color} />
      {name}
    </Text>
  ));
}
