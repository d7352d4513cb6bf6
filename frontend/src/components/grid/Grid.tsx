import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useMemo, useRef } from "react";

import type { Schemas } from "@/lib/client";
import type { ColumnSummary, Role } from "@/lib/experiment";
import { formatNumber } from "@/lib/format";
import { range, useRangeTicks } from "@/lib/ticks";

import { ColumnHeader } from "./ColumnHeader";
import classes from "./Grid.module.css";

type TableWindow = Schemas["TableWindow"];

/** The first and last row and column in view. */
export type View = Record<"top" | "bottom" | "left" | "right", number>;

interface Props {
  label: string;
  nRows: number;
  columns: ColumnSummary[];
  /** The cells that have been loaded. */
  windows: TableWindow[];
  height: number | string;
  onView?: (view: View) => void;
  onRole?: (column: string, role: Role) => void;
  selected?: ReadonlySet<number>;
  onSelect?: (rows: Iterable<number>) => void;
  /** A column to bring into view. */
  found?: string | null;
}

const ROW_HEIGHT = 26;
const HEADER_HEIGHT = 44;
const NONE = new Set<number>();

/** A table of any size: only the cells in view are drawn, and the sample stays at the left. */
export function Grid(props: Props) {
  const { nRows, columns, windows, onView, onRole, onSelect, found, selected = NONE } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const sample = useMemo(() => columns.find((column) => column.role === "sample"), [columns]);
  const widths = useMemo(
    () => columns.map((column) => (column === sample ? 0 : widthOf(column))),
    [columns, sample],
  );
  const numberWidth = (onSelect ? 44 : 20) + 8 * Math.max(3, String(nRows).length);
  const fixedWidth = numberWidth + (sample ? widthOf(sample) : 0);

  const vertical = useVirtualizer({
    count: nRows,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEADER_HEIGHT,
    overscan: 6,
  });
  const horizontal = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => widths[index] ?? 0,
    paddingStart: fixedWidth,
    scrollPaddingStart: fixedWidth,
    overscan: 2,
  });
  useEffect(() => horizontal.measure(), [horizontal, widths]);
  useEffect(() => {
    const index = columns.findIndex((column) => column.name === found);
    if (index >= 0) horizontal.scrollToIndex(index, { align: "start" });
  }, [horizontal, columns, found]);

  const rows = vertical.getVirtualItems();
  const slots = horizontal.getVirtualItems();
  const [top, bottom] = [rows[0]?.index ?? 0, rows.at(-1)?.index ?? 0];
  const [left, right] = [slots[0]?.index ?? 0, slots.at(-1)?.index ?? 0];
  useEffect(() => onView?.({ top, bottom, left, right }), [onView, top, bottom, left, right]);

  const tick = useRangeTicks(selected, (next) => onSelect?.(next));
  const visible = slots.flatMap(({ index, start, size }) => {
    const column = columns[index];
    return column && column !== sample ? [{ index, column, left: start, width: size }] : [];
  });

  return (
    <div
      ref={scroller}
      role="table"
      tabIndex={0}
      aria-label={props.label}
      aria-rowcount={nRows + 1}
      aria-colcount={columns.length + 1}
      className={`${classes.grid} mantine-focus-auto`}
      style={{ maxHeight: props.height, scrollPadding: `${HEADER_HEIGHT}px 0 0 ${fixedWidth}px` }}
    >
      <div
        className={classes.sheet}
        style={{ width: horizontal.getTotalSize(), height: vertical.getTotalSize() }}
      >
        <div
          role="row"
          aria-rowindex={1}
          className={classes.head}
          style={{ height: HEADER_HEIGHT }}
        >
          <div className={classes.fixed} style={{ width: fixedWidth }}>
            <div role="columnheader" className={classes.number} style={{ width: numberWidth }}>
              {onSelect && (
                <input
                  type="checkbox"
                  aria-label="Select all rows"
                  checked={selected.size === nRows}
                  ref={(box) => {
                    if (box) box.indeterminate = selected.size > 0 && selected.size < nRows;
                  }}
                  onChange={() => onSelect(selected.size === nRows ? [] : range(nRows))}
                />
              )}
              <span>Row</span>
            </div>
            {sample && (
              <div role="columnheader" className={classes.sample}>
                <ColumnHeader column={sample} onRole={onRole} />
              </div>
            )}
          </div>
          {visible.map(({ index, column, left, width }) => (
            <div
              key={column.name}
              role="columnheader"
              aria-colindex={index + 2}
              className={classes.cell}
              data-found={column.name === found || undefined}
              style={{ left, width }}
            >
              <ColumnHeader column={column} onRole={onRole} />
            </div>
          ))}
        </div>
        {rows.map(({ index: row, start }) => {
          const loaded = windows.filter((part) => part.rows[row - part.row_offset]);
          const name = loaded[0]?.samples[row - loaded[0].row_offset];
          return (
            <div
              key={row}
              role="row"
              aria-rowindex={row + 2}
              className={classes.row}
              data-selected={selected.has(row) || undefined}
              style={{ top: start, height: ROW_HEIGHT }}
            >
              <div className={classes.fixed} style={{ width: fixedWidth }}>
                <div role="rowheader" className={classes.number} style={{ width: numberWidth }}>
                  {onSelect && (
                    <input
                      type="checkbox"
                      aria-label={`Select row ${row + 1}`}
                      checked={selected.has(row)}
                      onChange={(event) => tick(row, event)}
                    />
                  )}
                  <span>{row + 1}</span>
                </div>
                {sample && (
                  <div role="cell" className={classes.sample} title={name}>
                    {name}
                  </div>
                )}
              </div>
              {visible.map(({ index, column, left, width }) => {
                const value = cellAt(loaded, row, index);
                return (
                  <div
                    key={index}
                    role="cell"
                    className={classes.cell}
                    data-numeric={column.numeric || undefined}
                    data-missing={value === null || undefined}
                    title={String(value ?? "")}
                    style={{ left, width }}
                  >
                    {shown(value, column)}
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** Undefined until it is loaded; null if it is missing. */
function cellAt(windows: TableWindow[], row: number, column: number) {
  const part = windows.find((part) => part.columns[column - part.column_offset] !== undefined);
  return part?.rows[row - part.row_offset]?.[column - part.column_offset];
}

/** Short numbers in full and others to five digits, so that a chemist recognises the file. */
function shown(value: string | number | null | undefined, column: ColumnSummary) {
  if (value === null) return "–";
  const isLongDecimal =
    column.numeric && typeof value === "string" && /^-?\d+\.\d{7,}$/.test(value);
  if (typeof value !== "number" && !isLongDecimal) return value;
  const number = Number(value);
  return String(number).length <= 8 ? number : formatNumber(number, 5);
}

/** In pixels, estimated from the longest text. The name is bold, and so wider. */
function widthOf(column: ColumnSummary) {
  const lengths = column.values.map(({ value }) => String(shown(value, column)).length);
  const text = Math.max(9 * column.name.length, 7.8 * Math.max(10, ...lengths));
  return Math.min(Math.ceil(22 + text), 260);
}
