import { Box, isLightColor, Text } from "@mantine/core";
import { useElementSize, useMergedRef, useUncontrolled, useWindowEvent } from "@mantine/hooks";
import { ChevronsUp, X } from "lucide-react";
import { type KeyboardEvent, memo, type PointerEvent, type Ref } from "react";
import { useId, useRef, useState } from "react";

import { range } from "@/lib/ticks";

import type { WellLook } from "./looks";
import classes from "./PlatePicture.module.css";
import { columnOf, only, rowLetters, rowOf, selectedWells, wellName } from "./wells";
import type { Selection, Size } from "./wells";

interface Props {
  label: string;
  size: Size;
  look: (well: number) => WellLook;
  /** Follows the well's name, under the plate and for screen readers. */
  describe: (well: number) => string;
  /** Under the plate while no well is pointed at. */
  hint?: string;
  /** For a selection that stays. Without it, one lasts only until the wells are chosen. */
  selection?: Selection;
  onSelect?: (selection: Selection) => void;
  /** After a click, a drag, or Enter. */
  onChoose?: (wells: number[]) => void;
  /** Squarer wells, with more room for text. */
  tiles?: boolean;
  /** A CSS length. */
  tallest?: string;
  ref?: Ref<HTMLDivElement>;
}

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};
const NARROWEST_FOR_TEXT = 32;

/** A plate of any size, whose wells, rows and columns are selected as in a spreadsheet. */
export function PlatePicture(props: Props) {
  const { label, size, look, describe, hint, onChoose, tiles, tallest = "520px", ref } = props;
  const { rows, columns } = size;
  const id = useId();
  const { ref: measured, width } = useElementSize();
  const [selection, select] = useUncontrolled({
    value: props.selection,
    defaultValue: only(0),
    onChange: props.onSelect,
  });
  const [pointed, setPointed] = useState<number>();
  const [focused, setFocused] = useState(false);
  const drag = useRef<{ from: number[]; now: Selection }>(null);
  const stays = props.selection !== undefined;
  const editable = stays || onChoose !== undefined;
  const wells = selectedWells(selection, size);
  const shown = new Set(stays || wells.length > 1 ? wells : []);
  const last = rows * columns - 1;

  function choose(chosen: Selection) {
    onChoose?.(selectedWells(chosen, size));
    if (!stays) select(only(chosen.cursor));
  }

  /** The first and last well of the well, row or column under the pointer. */
  function spanAt({ clientX, clientY }: PointerEvent) {
    const cell = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-span]");
    return cell?.dataset.span?.split(" ").map(Number);
  }

  function press(event: PointerEvent) {
    const span = spanAt(event);
    if (!span || event.button !== 0) return;
    const from = event.shiftKey ? [selection.anchor] : span;
    const kept = stays && (event.ctrlKey || event.metaKey) ? wells : [];
    const now = { anchor: from[0]!, cursor: span.at(-1)!, kept };
    if (editable) drag.current = { from, now };
    select(editable ? now : only(now.cursor));
  }

  function move(event: PointerEvent) {
    const span = spanAt(event);
    setPointed(span?.length === 1 ? span[0] : undefined);
    if (!span || !drag.current || span.length < drag.current.from.length) return;
    const cursor = drag.current.from.length > 1 || span.length === 1 ? span.at(-1)! : undefined;
    if (cursor === undefined || cursor === drag.current.now.cursor) return;
    drag.current.now = { ...drag.current.now, cursor };
    select(drag.current.now);
  }

  useWindowEvent("pointerup", () => {
    if (drag.current) choose(drag.current.now);
    drag.current = null;
  });

  function onKeyDown(event: KeyboardEvent) {
    const { key, shiftKey } = event;
    const { anchor, cursor } = selection;
    const control = event.ctrlKey || event.metaKey;
    const [row, column] = [rowOf(cursor, size), columnOf(cursor, size)];
    const step = STEPS[key];
    if (step) {
      const within = (place: number, length: number) => Math.min(Math.max(place, 0), length - 1);
      const next = within(row + step[0], rows) * columns + within(column + step[1], columns);
      select(shiftKey && editable ? { ...selection, cursor: next } : only(next));
    } else if (!editable) return;
    else if (key === "a" && control) select(only(0, last));
    else if (key === " " && shiftKey)
      select(only(rowOf(anchor, size) * columns, (row + 1) * columns - 1));
    else if (key === " " && control)
      select(only(columnOf(anchor, size), last - columns + 1 + column));
    else if (onChoose && (key === "Enter" || key === " ")) choose(selection);
    else return;
    event.preventDefault();
    setPointed(undefined);
  }

  const pitch = width / columns;
  const every = pitch < 9 ? 4 : pitch < 18 ? 2 : 1;
  const current = pointed ?? (focused ? selection.cursor : undefined);
  const looks = range(last + 1).map(look);
  const kin = current === undefined ? undefined : looks[current]?.kin;
  function sentence(well: number) {
    const [said, written = ""] = [describe(well), looks[well]?.text];
    const unsaid = /\w/.test(written) && !said.includes(written) && written;
    return [wellName(well, size), [said, unsaid].filter(Boolean).join(", ")]
      .filter(Boolean)
      .join(": ");
  }
  const heading = (role: string, place: number, name: string, span: string) => (
    <div key={name} role={role} aria-label={name} className={classes.heading} data-span={span}>
      {place % every === 0 && name}
    </div>
  );

  return (
    <div>
      <Box
        ref={useMergedRef(ref, measured)}
        role="grid"
        aria-label={label}
        aria-multiselectable={editable}
        aria-activedescendant={`${id}${selection.cursor}`}
        tabIndex={0}
        className={classes.plate}
        data-editable={editable || undefined}
        data-tiles={tiles || undefined}
        data-autofocus={stays || undefined}
        style={{
          "--rows": rows,
          "--columns": columns,
          "--tallest": tallest,
          "--type": `${Math.min(pitch / 4.6, 12).toFixed(1)}px`,
        }}
        onPointerDown={press}
        onPointerMove={move}
        onPointerLeave={() => setPointed(undefined)}
        onPointerCancel={() => (drag.current = null)}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onKeyDown={onKeyDown}
      >
        <div role="row" className={classes.row}>
          <div
            role="columnheader"
            aria-label="All wells"
            className={classes.heading}
            data-span={`0 ${last}`}
          />
          {range(columns).map((n) =>
            heading("columnheader", n, `${n + 1}`, `${n} ${last - columns + 1 + n}`),
          )}
        </div>
        {range(rows).map((row) => (
          <div key={row} role="row" className={classes.row}>
            {heading(
              "rowheader",
              row,
              rowLetters(row),
              `${row * columns} ${(row + 1) * columns - 1}`,
            )}
            {range(columns).map((column) => {
              const well = row * columns + column;
              const { region, kin: own, color, shape, mark, text } = looks[well]!;
              return (
                <Well
                  key={column}
                  {...{ well, color, shape, mark }}
                  id={`${id}${well}`}
                  label={sentence(well)}
                  text={pitch >= NARROWEST_FOR_TEXT && (tiles || shape !== "dot") ? text : ""}
                  selected={shown.has(well)}
                  isCursor={well === selection.cursor}
                  isKin={kin !== undefined && own === kin}
                  top={row > 0 && looks[well - columns]?.region !== region}
                  left={column > 0 && looks[well - 1]?.region !== region}
                />
              );
            })}
          </div>
        ))}
      </Box>
      <Text
        size="xs"
        mt={6}
        mih="2.9em"
        lineClamp={2}
        c={current === undefined ? "dimmed" : undefined}
      >
        {current === undefined ? hint : sentence(current)}
      </Text>
    </div>
  );
}

type WellProps = WellLook & { id: string; well: number; label: string };
type Flag = "selected" | "isCursor" | "isKin" | "top" | "left";

const Well = memo(function Well(props: WellProps & Record<Flag, boolean>) {
  const { color, mark } = props;
  return (
    <div
      id={props.id}
      role="gridcell"
      aria-label={props.label}
      aria-selected={props.selected}
      className={classes.well}
      data-span={props.well}
      data-cursor={props.isCursor || undefined}
      data-top={props.top || undefined}
      data-left={props.left || undefined}
    >
      <div
        className={classes.fill}
        data-shape={props.shape}
        data-kin={props.isKin || undefined}
        style={color ? { background: color, color: isLightColor(color) ? "#000" : "#fff" } : {}}
      >
        {mark === "cross" ? (
          <X color="var(--mantine-color-error)" strokeWidth={3} />
        ) : mark === "overflow" ? (
          <ChevronsUp />
        ) : (
          props.text && <span>{props.text}</span>
        )}
      </div>
    </div>
  );
});
