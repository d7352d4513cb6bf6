import { useRef } from "react";

/** Ticks or unticks the positions from `from` to `to`, in either direction. */
function withRange(ticked: Iterable<number>, from: number, to: number, tick: boolean) {
  const next = new Set(ticked);
  for (let position = Math.min(from, to); position <= Math.max(from, to); position++) {
    if (tick) next.add(position);
    else next.delete(position);
  }
  return next;
}

/** The handler of a list's check boxes. With Shift held, it acts on all since the last one. */
export function useRangeTicks(ticked: ReadonlySet<number>, onChange: (next: Set<number>) => void) {
  const last = useRef<number>(null);
  return (position: number, event: { nativeEvent: Event }) => {
    const from = (event.nativeEvent as MouseEvent).shiftKey ? (last.current ?? position) : position;
    last.current = position;
    onChange(withRange(ticked, from, position, !ticked.has(position)));
  };
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
