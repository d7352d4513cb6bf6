import { Group, Slider, Text } from "@mantine/core";
import { type PointerEvent, useDeferredValue, useState } from "react";

import type { Angles } from "./space";

/** Where a 3-D plot is seen from, set by dragging the plot or by two sliders. */
export function useTurning() {
  const [angles, setAngles] = useState<Angles>({ turn: 30, tilt: 20 });

  // Plotly covers the page while a button is down, so only the window sees the pointer move.
  function onPointerDown(start: PointerEvent) {
    const drag = new AbortController();
    const follow = ({ clientX, clientY }: MouseEvent) =>
      setAngles({
        turn: (((angles.turn + (clientX - start.clientX) / 2) % 360) + 360) % 360,
        tilt: Math.min(90, Math.max(0, angles.tilt + (clientY - start.clientY) / 2)),
      });
    window.addEventListener("pointermove", follow, { signal: drag.signal });
    for (const end of ["pointerup", "pointercancel"]) {
      window.addEventListener(end, () => drag.abort(), { signal: drag.signal });
    }
  }

  const slider = (angle: keyof Angles, label: string, max: number) => (
    <Group key={angle} gap={6}>
      <Text size="xs">{label}</Text>
      <Slider
        w={100}
        size="sm"
        step={5}
        max={max}
        label={null}
        thumbLabel={label}
        value={angles[angle]}
        onChange={(value) => setAngles({ ...angles, [angle]: value })}
      />
    </Group>
  );
  const sliders = [slider("turn", "Turn", 360), slider("tilt", "Tilt", 90)];
  return { angles: useDeferredValue(angles), onPointerDown, sliders };
}
