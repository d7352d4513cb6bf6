import { range } from "@/lib/ticks";
/** Wells are numbered from 0, row after row. */
export interface Size {
  rows: number;
  columns: number;
}

/** A block of wells, its last row and column included. */
export interface Block {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** The block between two wells, and whatever was selected before Ctrl was held. */
export interface Selection {
  anchor: number;
  cursor: number;
  kept: number[];
}

export const allWells = ({ rows, columns }: Size) => range(rows * columns);
export const rowOf = (well: number, { columns }: Size) => Math.floor(well / columns);
export const columnOf = (well: number, { columns }: Size) => well % columns;
export const only = (anchor: number, cursor = anchor): Selection => ({ anchor, cursor, kept: [] });

export function rowLetters(row: number): string {
  const letter = (place: number) => String.fromCharCode(65 + place);
  return (row >= 26 ? letter(Math.floor(row / 26) - 1) : "") + letter(row % 26);
}

export function wellName(well: number, size: Size): string {
  return `${rowLetters(rowOf(well, size))}${columnOf(well, size) + 1}`;
}

export function blockAround(wells: number[], size: Size): Block {
  const rows = wells.map((well) => rowOf(well, size));
  const columns = wells.map((well) => columnOf(well, size));
  return {
    top: Math.min(...rows),
    left: Math.min(...columns),
    bottom: Math.max(...rows),
    right: Math.max(...columns),
  };
}

export function wellsIn({ top, left, bottom, right }: Block, { columns }: Size): number[] {
  return range(bottom - top + 1).flatMap((row) =>
    range(right - left + 1).map((column) => (top + row) * columns + left + column),
  );
}

/** In order. */
export function selectedWells({ anchor, cursor, kept }: Selection, size: Size): number[] {
  const block = wellsIn(blockAround([anchor, cursor], size), size);
  return [...new Set([...kept, ...block])].sort((a, b) => a - b);
}

/** "B7", "A1 to H6" or "17 wells". */
export function nameWells(wells: number[], size: Size): string {
  const [first, last] = [wellName(wells[0] ?? 0, size), wellName(wells.at(-1) ?? 0, size)];
  if (wells.length === 1) return first;
  const isBlock = wellsIn(blockAround(wells, size), size).length === wells.length;
  return isBlock ? `${first} to ${last}` : `${wells.length} wells`;
}
