import { Box, Group } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import Papa from "papaparse";
import { type KeyboardEvent, type RefObject, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";

import { Hint } from "@/components/kit";

import { mapLook, valueColors } from "../looks";
import { cellsOf, contentsOf, paintedVariables, type PlateMap } from "../maps";
import { PlatePicture } from "../PlatePicture";
import { blockAround, columnOf, nameWells, only, selectedWells } from "../wells";
import { Palette } from "./Palette";
import { SeriesDialog } from "./SeriesDialog";
import { paint, pasted, repeat, textsIn, tidy } from "./strokes";

interface Props {
  map: PlateMap;
  variable: string;
  onChange: (map: PlateMap) => void;
  onError: (error: Error) => void;
  pictureRef: RefObject<HTMLDivElement | null>;
  /** The dialog that is open over the painter, if any. */
  dialog?: string;
  onDialog: (dialog?: "series") => void;
}

const FIRST_VALUES = new Map([
  ["sensor", "dye 1"],
  ["sample", "S1"],
]);

/** Paints one variable: wells are selected on the plate, then filled. */
export function Easel({ map, variable, onChange, onError, pictureRef, dialog, onDialog }: Props) {
  const [selection, setSelection] = useState(only(0));
  const [typed, setTyped] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const contents = useMemo(() => contentsOf(map, map), [map]);
  const cells = cellsOf(map, variable);
  const colors = valueColors(variable, Object.values(cells));
  const wells = selectedWells(selection, map);
  const block = blockAround(wells, map);
  const isRole = variable === "role";
  const isBare = paintedVariables(map).length === 0;

  function change(next: PlateMap) {
    onChange(next);
    setTyped("");
    pictureRef.current?.focus();
  }
  const fill = (text: string) => change(paint(map, variable, wells, () => text));

  function enter() {
    if (!typed.trim()) return;
    fill(typed);
    if (wells.length > 1) return;
    // Down the column, then on to the next, as a list is typed.
    const below = selection.cursor + map.columns;
    const next = (columnOf(selection.cursor, map) + 1) % map.columns;
    setSelection(only(below < contents.length ? below : next));
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    if (event.defaultPrevented || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    if (key === "Delete" || key === "Backspace") fill("");
    else if (key.length > 1) return;
    else if (isRole) {
      const role = [...colors.keys()].find((each) => each.startsWith(key.toLowerCase()));
      if (role) fill(role);
    } else {
      flushSync(() => setTyped(key));
      input.current?.focus();
    }
    event.preventDefault();
  }

  useWindowEvent("copy", (event) => {
    if (dialog || document.activeElement !== pictureRef.current) return;
    event.preventDefault();
    const text = Papa.unparse(textsIn(map, variable, block), { delimiter: "\t" });
    event.clipboardData?.setData("text/plain", `${text}\r\n`);
  });

  useWindowEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isForField = event.target instanceof HTMLInputElement && !/[\t\n]/.test(text.trim());
    if (dialog || isForField || !text.trim()) return;
    event.preventDefault();
    try {
      const { wells: covered, textOf } = pasted(text, wells, map);
      const odd = covered
        .map(textOf)
        .find((each) => tidy(each) && !colors.has(tidy(each).toLowerCase()));
      if (isRole && odd) throw new Error(`A role is sample, blank or empty, not “${tidy(odd)}”.`);
      change(paint(map, variable, covered, textOf));
      if (covered !== wells) setSelection(only(covered[0]!, covered.at(-1)));
    } catch (error) {
      onError(error as Error);
    }
  });

  return (
    <Group align="start" gap="md">
      <Box flex="100 1 560px" miw={0} onKeyDown={onKeyDown}>
        <PlatePicture
          ref={pictureRef}
          label="Wells of the map"
          size={map}
          tiles
          tallest="max(100dvh - 290px, 360px)"
          selection={selection}
          onSelect={setSelection}
          look={(well) => {
            const held = contents[well]!;
            const implied = isRole && !isBare && held.role !== "empty" ? held.role : undefined;
            const text = cells[held.name] ?? implied;
            return { ...mapLook(held), kin: undefined, text, color: colors.get(text ?? "") };
          }}
          describe={(well) => contents[well]!.text}
        />
        <Hint mt="-1.3em">
          Drag over wells, or over the letters and numbers for whole rows and columns; hold Ctrl to
          add more. Then type, or paste cells from a spreadsheet with Ctrl+V. Arrows move, and with
          Shift select.
        </Hint>
      </Box>
      <Palette
        {...{ variable, colors, typed }}
        where={nameWells(wells, map)}
        inputRef={input}
        onType={setTyped}
        onFill={fill}
        onEnter={enter}
        onSeries={() => onDialog("series")}
        onRepeat={(reach) => change(repeat(map, variable, block, reach))}
      />
      {dialog === "series" && (
        <SeriesDialog
          size={map}
          wells={wells}
          first={typed || (cells[contents[wells[0]!]!.name] ?? FIRST_VALUES.get(variable) ?? "1")}
          onFill={(textOf) => change(paint(map, variable, wells, textOf))}
          onClose={() => onDialog()}
        />
      )}
    </Group>
  );
}
