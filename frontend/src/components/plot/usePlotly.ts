import { useComputedColorScheme } from "@mantine/core";
import type { Config, Data, LayoutAxis, PlotDatum, PlotlyHTMLElement } from "plotly.js";
import { useEffect, useEffectEvent, useRef, useState } from "react";

import type { Description } from "./described";
import { type Figure, toPlotly, type Trace } from "./figure";
import { fitted, moveNamesApart, NARROWEST_BESIDE_A_LEGEND } from "./fitting";
import type { View } from "./look";

/** Points are known by the number in their `customdata`. */
interface PointHandlers {
  onPick?: (point: number) => void;
  onSelect?: (points: number[]) => void;
}

function identifiers(points: PlotDatum[] = []): number[] {
  return points.map((point) => point.customdata).filter((id) => typeof id === "number");
}

function config(selectable: boolean): Partial<Config> {
  return {
    displaylogo: false,
    showSendToCloud: false,
    showTips: false,
    modeBarButtons: [
      selectable
        ? ["lasso2d", "select2d", "zoom2d", "pan2d", "resetScale2d"]
        : ["zoom2d", "pan2d", "resetScale2d"],
    ],
  };
}

/** Keeps the figure drawn in the element that takes `ref`. */
export function usePlotly(
  figure: Figure,
  { width, height }: { width: number; height: number },
  { onPick, onSelect }: PointHandlers,
) {
  const ref = useRef<HTMLDivElement>(null);
  const drawn = useRef<{ plotly: Awaited<ReturnType<typeof loadPlotly>>; isNarrow: boolean }>(null);
  const scheme = useComputedColorScheme("light");
  const [state, setState] = useState<"loading" | "drawn" | "failed">("loading");
  const selectable = onSelect !== undefined;

  const pick = useEffectEvent((points: number[]) => points.slice(0, 1).forEach((p) => onPick?.(p)));
  const select = useEffectEvent((points: number[]) => onSelect?.(points));

  useEffect(() => {
    const element = ref.current;
    if (!element || width === 0) return;
    let current = true;
    const draw = async () => {
      const { data, layout } = toPlotly(fitted(figure, width, height), scheme);
      const plotly = await loadPlotly(data);
      if (!current) return;
      // Plotly fails on a colour bar that turns from upright to lying, unless it starts afresh.
      const isNarrow = width < NARROWEST_BESIDE_A_LEGEND;
      const before = drawn.current;
      if (before?.isNarrow !== isNarrow || before.plotly !== plotly) before?.plotly.purge(element);
      drawn.current = { plotly, isNarrow };
      const dragmode = layout.dragmode ?? (selectable ? "lasso" : "zoom");
      const sized = { ...layout, dragmode, width, height };
      const plot: PlotlyHTMLElement = await plotly.react(element, data, sized, config(selectable));
      plot.removeAllListeners("plotly_click");
      plot.removeAllListeners("plotly_selected");
      plot.on("plotly_click", (event) => pick(identifiers(event.points)));
      plot.on("plotly_selected", (event?: { points: PlotDatum[] }) => {
        if (!event || !plot.layout.selections?.length) return;
        // The caller shows what is selected, so Plotly's own outline and dimming go.
        void plotly.update(plot, { selectedpoints: null }, { selections: [] });
        select(identifiers(event.points));
      });
      plot.removeAllListeners("plotly_afterplot");
      plot.on("plotly_afterplot", () => moveNamesApart(plot));
      moveNamesApart(plot);
      setState("drawn");
    };
    draw().catch((error: unknown) => {
      console.error(error);
      if (current) setState("failed");
    });
    return () => {
      current = false;
    };
  }, [figure, scheme, width, height, selectable]);

  useEffect(() => {
    const element = ref.current;
    return () => {
      queueMicrotask(() => element?.isConnected === false && drawn.current?.plotly.purge(element));
    };
  }, []);

  /** The zoom and the hidden classes, which only Plotly knows. */
  function view({ marks, z }: Description): View {
    const { data, layout } = ref.current as unknown as PlotlyHTMLElement;
    const zoom = ({ autorange, range, type }: Partial<LayoutAxis> = {}) =>
      z || autorange
        ? null
        : range?.map((end) => (type === "log" ? 10 ** Number(end) : Number(end)));
    const isHidden = (index: number) => (data[index] as Trace).visible === "legendonly";
    const hidden = marks.flatMap(({ name }, index) => (name && isHidden(index) ? name : []));
    return { x_range: zoom(layout.xaxis), y_range: zoom(layout.yaxis), hidden };
  }

  return { ref, state, view };
}

/** Plotly loads when first needed. Only its whole build has WebGL, at three times the weight. */
async function loadPlotly(data: Data[]) {
  const build = data.some((trace) => trace.type === "scattergl")
    ? import("plotly.js/dist/plotly.min.js")
    : import("plotly.js/dist/plotly-cartesian.min.js");
  return (await build).default;
}
