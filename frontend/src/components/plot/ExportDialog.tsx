import { Box, Button, Flex, Group, Loader, Modal, SimpleGrid, Stack } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";

import { Choice, NumberField, Segments, Tick } from "@/components/inputs";
import { Hint } from "@/components/kit";
import { ErrorMessage } from "@/components/States";
import { useSave } from "@/lib/download";
import { TITLES } from "@/lib/format";

import type { Description } from "./described";
import { ClassFields, NameField } from "./ExportNames";
import { fetchFile, type Look, useLook, USUAL_LOOK, type View } from "./look";

const FORMATS = { pdf: "PDF", svg: "SVG", png: "PNG", tiff: "TIFF" };
const WIDTHS = [
  { value: "", label: "To suit the figure" },
  { value: "85", label: "One column, 85 mm" },
  { value: "120", label: "1½ columns, 120 mm" },
  { value: "178", label: "Two columns, 178 mm" },
];
const PREVIEW_DPI = 220;
const PREVIEW_PIXELS_PER_MM = 4.2;

interface Props {
  description: Description;
  view: View;
  onClose: () => void;
}

export function ExportDialog({ description, view, onClose }: Props) {
  const [look, setLook] = useLook();
  const [height_mm, setHeight] = useState<number | null>(null);
  const { mutate: save, isPending } = useSave();
  const change = (changes: Partial<Look>) => setLook({ ...look, ...changes });
  const settings = { ...look, ...view, height_mm };
  const { title, x, y, z, color_scale, legend_title } = description;
  const named = Object.entries({
    Title: look.titled && title,
    "X axis": x.side !== "none" && x.title,
    "Y axis": y.side !== "none" && y.title,
    "Z axis": z?.title,
    "Colour bar": color_scale?.title,
    Legend: legend_title,
  });
  const width = String(look.width_mm ?? "");
  const isUsual = WIDTHS.some(({ value }) => value === width);

  return (
    <Modal opened title={`Export: ${title}`} size={1150} onClose={onClose}>
      <Flex gap="lg" align="start" direction={{ base: "column", sm: "row" }}>
        <Stack gap="xs" w={320} maw="100%" flex="none">
          <Segments
            label="Format"
            data={FORMATS}
            value={look.format}
            onChange={(format) => change({ format })}
          />
          <SimpleGrid cols={2} spacing="xs" verticalSpacing={6}>
            <Choice
              label="Columns"
              data={isUsual ? WIDTHS : [...WIDTHS, { value: width, label: "Another width" }]}
              value={width}
              onChange={(value) => change({ width_mm: Number(value) || null })}
            />
            <Length
              label={TITLES.width_mm}
              min={50}
              value={look.width_mm}
              onChange={(width_mm) => change({ width_mm })}
            />
            <Choice
              label="Type size"
              data={[6, 7, 8, 9, 10, 12].map((n) => ({ value: n, label: `${n} pt` }))}
              value={look.type_size}
              onChange={(type_size) => change({ type_size })}
            />
            <Length label={TITLES.height_mm} min={30} value={height_mm} onChange={setHeight} />
            {["png", "tiff"].includes(look.format) && (
              <Choice
                label={TITLES.dpi}
                data={[150, 300, 600, 1200].map((n) => ({ value: n, label: `${n} dpi` }))}
                value={look.dpi}
                onChange={(dpi) => change({ dpi })}
              />
            )}
          </SimpleGrid>
          <Tick
            label="Print the title"
            checked={look.titled}
            onChange={(titled) => change({ titled })}
          />
          {named.map(
            ([label, name]) =>
              name && <NameField key={label} {...{ label, name, look }} onChange={change} />,
          )}
          <ClassFields {...{ description, look }} hidden={view.hidden} onChange={change} />
          <Hint>
            All but the height is kept, in this browser, for this experiment’s other figures.
          </Hint>
          <Group justify="space-between">
            <Button variant="subtle" size="xs" onClick={() => setLook(USUAL_LOOK)}>
              Reset
            </Button>
            <Button
              loading={isPending}
              onClick={() => save(() => fetchFile(description, settings))}
            >
              Save {look.format.toUpperCase()}
            </Button>
          </Group>
        </Stack>
        <Preview {...{ description, settings }} />
      </Flex>
    </Modal>
  );
}

/** A number on its way to being long enough counts as none. */
function Length(props: {
  label: string;
  min: number;
  value: number | null;
  onChange: (value: number | null) => void;
}) {
  const { value, onChange, ...input } = props;
  const [typed, setTyped] = useState<string | number>();
  return (
    <NumberField
      {...input}
      size="xs"
      max={300}
      placeholder="Automatic"
      value={typed ?? value ?? ""}
      onBlur={() => setTyped(undefined)}
      onChange={(next) => {
        setTyped(next);
        onChange(Number(next) >= input.min ? Math.min(Number(next), 300) : null);
      }}
    />
  );
}

/** The file itself, so it fails as saving would. */
function Preview({ description, settings }: { description: Description; settings: Look & View }) {
  const format = settings.format === "svg" ? "svg" : "png";
  const [asked] = useDebouncedValue(JSON.stringify({ ...settings, format, dpi: PREVIEW_DPI }), 300);
  const query = useQuery({
    queryKey: ["figure preview", useId(), asked],
    async queryFn({ signal }) {
      const { data } = await fetchFile(description, JSON.parse(asked) as Look, signal);
      return measured(data as Blob);
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  const { data, error, isFetching } = query;
  return (
    <Stack gap={6} flex={1} miw={0} align="center" pos="sticky" top={60} aria-busy={isFetching}>
      {error ? <ErrorMessage error={error} /> : !data && <Loader size="xs" my="xl" />}
      {data && (
        <>
          <Box
            component="img"
            src={data.source}
            alt="Preview"
            w={data.width * PREVIEW_PIXELS_PER_MM}
            maw="100%"
            opacity={isFetching ? 0.6 : 1}
            bd="1px solid var(--mantine-color-default-border)"
          />
          <Hint>
            {Math.round(data.width)} × {Math.round(data.height)} mm. Zoom and hidden classes are
            those of the plot.
          </Hint>
        </>
      )}
    </Stack>
  );
}

/** With its size in millimetres. */
async function measured(file: Blob) {
  const source = await new Promise<string>((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(file);
  });
  const image = Object.assign(new Image(), { src: source });
  await image.decode();
  const perPixel = 25.4 / (file.type.includes("svg") ? 96 : PREVIEW_DPI);
  return { source, width: image.width * perPixel, height: image.height * perPixel };
}
