import { type KeyboardEvent, type PointerEvent, useRef, useState } from "react";

import { wellName } from "@/components/plates/wells";
import type { Schemas } from "@/lib/client";

import { asPoint, type Point, spotOutlines, withCorner } from "./perspective";
import classes from "./Photos.module.css";

export type Photo = Schemas["PhotoView"];

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  photo: Photo;
  /** Ahead of the photo's own, while a change is being read. */
  corners: number[][];
  whole: boolean;
  onCorners: (corners: number[][]) => void;
  /** Set while the user chooses a point of the picture. */
  onPick?: (point: Point) => void;
}

/** The picture with its sampled spots, and four corners to drag or to move with the arrow keys. */
export function PhotoGrid({ photo, corners, whole, onCorners, onPick }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const [drag, setDrag] = useState<{ corners: number[][]; frame: Frame; grip: Point }>();
  const grid = { ...photo, corners: drag?.corners ?? corners };
  const frame = drag?.frame ?? frameOf(photo, whole);
  const unit = Math.max(frame[2], frame[3] * 1.1) / 500;
  const outlines = spotOutlines(grid, photo.spot);
  const nWells = photo.rows * photo.columns;
  const names = [0, photo.columns - 1, nWells - 1, nWells - photo.columns].map((well) =>
    wellName(well, photo),
  );

  const pointOf = (event: { clientX: number; clientY: number }): Point => {
    const toPicture = svg.current?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
    return [x, y];
  };
  const moved = (index: number, x: number, y: number) =>
    withCorner(grid, index, [Math.round(x * 10) / 10, Math.round(y * 10) / 10]);
  const handlers = (index: number, [x, y]: Point) => ({
    onPointerDown(event: PointerEvent<Element>) {
      event.currentTarget.setPointerCapture(event.pointerId);
      const [gripX, gripY] = pointOf(event);
      setDrag({ corners, frame, grip: [gripX - x, gripY - y] });
    },
    onPointerMove(event: PointerEvent) {
      if (!drag) return;
      const [toX, toY] = pointOf(event);
      setDrag({ ...drag, corners: moved(index, toX - drag.grip[0], toY - drag.grip[1]) });
    },
    onPointerUp() {
      if (drag && drag.corners !== corners) onCorners(drag.corners);
      setDrag(undefined);
    },
    onPointerCancel: () => setDrag(undefined),
    onKeyDown(event: KeyboardEvent) {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const step = unit * (event.shiftKey ? 10 : 1);
      onCorners(moved(index, x + arrow[0] * step, y + arrow[1] * step));
    },
  });

  return (
    <svg
      ref={svg}
      role="group"
      aria-label={`${photo.file} with the sampled spots`}
      className={classes.picture}
      data-picking={onPick && true}
      viewBox={frame.join(" ")}
      fontSize={13 * unit}
      onClick={(event) => onPick?.(pointOf(event))}
    >
      <image
        href={photo.picture ?? undefined}
        width={photo.width}
        height={photo.height}
        preserveAspectRatio="none"
      />
      <path d={outlines} className={classes.shadow} />
      <path d={outlines} />
      {photo.white && (
        <g transform={`translate(${photo.white.join(" ")})`}>
          <circle r={6 * unit} className={classes.shadow} />
          <text y={-11 * unit}>White</text>
        </g>
      )}
      {!onPick &&
        grid.corners.map(asPoint).map(
          ([x, y], index) =>
            names.indexOf(names[index] ?? "") === index && (
              <g key={index} transform={`translate(${x} ${y})`}>
                <circle
                  r={13 * unit}
                  role="button"
                  tabIndex={0}
                  aria-label={`Corner ${names[index]}, at ${Math.round(x)}, ${Math.round(y)}. Move it with the arrow keys`}
                  className={classes.corner}
                  {...handlers(index, [x, y])}
                />
                <text y={(y - frame[1] < 30 * unit ? 28 : -18) * unit}>{names[index]}</text>
              </g>
            ),
        )}
    </svg>
  );
}

type Frame = [left: number, top: number, width: number, height: number];

/** The plate with a margin, or the whole picture; and always every corner. */
function frameOf({ corners, width, height }: Photo, whole: boolean): Frame {
  const span = (axis: 0 | 1, size: number): Point => {
    const values = corners.map((corner) => asPoint(corner)[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const [[x0, y0], [x2, y2]] = [asPoint(corners[0]), asPoint(corners[2])];
    const margin = whole ? Infinity : Math.hypot(x2 - x0, y2 - y0) / 7;
    const start = Math.min(low, Math.max(0, low - margin));
    return [start, Math.max(high, Math.min(size, high + margin)) - start];
  };
  const [[left, across], [top, down]] = [span(0, width), span(1, height)];
  return [left, top, across, down];
}
