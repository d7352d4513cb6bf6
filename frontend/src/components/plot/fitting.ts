/** Leaves a plot its room, however long its names. Tables and hovering give them in full. */
import type { Figure, PlotLayout } from "./figure";

/** The width of an average one, in pixels. */
const LETTER = 6.5;
/** The height of a name that stands on end. */
const LINE = 9;
export const NARROWEST_BESIDE_A_LEGEND = 520;

function cutMiddle(name: string, longest: number): string {
  const letters = Array.from(name);
  const half = Math.floor((longest - 1) / 2);
  if (letters.length <= longest) return name;
  return `${letters.slice(0, half).join("")}…${letters.slice(-half).join("")}`;
}

/** Each loses its middle. Those that would then read alike show where they begin to differ. */
export function shortened(names: string[], longest: number): string[] {
  function reading(name: string) {
    const short = cutMiddle(name, longest);
    // A score at the end, as in a ROC curve's legend, does not tell which one is meant.
    return short === name ? name : short.replace(/[\d.]+\)$/, "");
  }
  const alike = Map.groupBy(new Set(names), reading);
  return names.map((name) => {
    const others = alike.get(reading(name)) ?? [];
    if (others.length < 2) return cutMiddle(name, longest);
    let shared = 0;
    while (others.every((other) => other[shared] === name[shared])) shared += 1;
    // The first letter that differs must lie before the cut.
    const lead = Math.min(3, Math.floor((longest - 1) / 2) - 2);
    return cutMiddle(`…${name.slice(Math.max(0, shared - lead))}`, longest);
  });
}

const letters = (pixels: number) => Math.max(11, Math.floor(pixels / LETTER));

function fittedAxis(axis: PlotLayout["xaxis"], room: number): PlotLayout["xaxis"] {
  const { ticktext, categoryarray } = (axis ?? {}) as Record<string, string[] | undefined>;
  if (ticktext) return { ...axis, ticktext: shortened(ticktext, letters(room)) };
  if (!categoryarray) return axis;
  const short = shortened(categoryarray, letters(room));
  return { ...axis, labelalias: Object.fromEntries(categoryarray.map((n, at) => [n, short[at]])) };
}

/** Names every second tick, or fewer, where all would overprint along `length` pixels. */
function thinned(axis: PlotLayout["xaxis"], length: number): PlotLayout["xaxis"] {
  const { tickvals, ticktext } = (axis ?? {}) as { tickvals?: number[]; ticktext?: string[] };
  if (!tickvals || !ticktext) return axis;
  const step = Math.ceil((tickvals.length * LINE) / Math.max(length, 10 * LINE));
  const isNamed = (_: unknown, at: number) => at % step === 0;
  return { ...axis, tickvals: tickvals.filter(isNamed), ticktext: ticktext.filter(isNamed) };
}

function withScaleBelow({ coloraxis }: PlotLayout): PlotLayout {
  if (!coloraxis?.showscale) return {};
  const { title, thickness, outlinewidth } = coloraxis.colorbar ?? {};
  const colorbar = {
    ...({ orientation: "h", yref: "container", y: 0, yanchor: "bottom" } as const),
    ...({ xref: "container", lenmode: "pixels", len: 220, thickness, outlinewidth } as const),
    title: { ...title, side: "bottom" as const },
  };
  return { coloraxis: { ...coloraxis, colorbar } };
}

export function fitted(figure: Figure, width: number, height: number): Figure {
  const { traces, x, y, layout = {} } = figure;
  const isNarrow = width < NARROWEST_BESIDE_A_LEGEND;
  const legendLetters = letters(isNarrow ? width - 110 : 0.3 * width);
  const names = shortened(
    traces.map(({ name }) => name ?? ""),
    legendLetters,
  );
  const title = cutMiddle(layout.legend?.title?.text ?? "", legendLetters);
  const above = { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", maxheight: 0.22 } as const;
  const hasKeyBeside = !isNarrow && (layout.showlegend === true || layout.coloraxis?.showscale);
  const margins = 80 + (hasKeyBeside ? 80 : 0) + (layout.yaxis?.ticktext ? 0.2 * width : 0);
  return {
    ...figure,
    traces: traces.map((trace, at) => (trace.name ? { ...trace, name: names[at] } : trace)),
    // Titles are in larger type, and centred on the axis rather than on the whole plot.
    x: cutMiddle(x, letters(0.72 * width)),
    y: cutMiddle(y, letters(0.72 * height)),
    layout: {
      ...layout,
      ...(isNarrow && withScaleBelow(layout)),
      xaxis: fittedAxis(thinned(layout.xaxis, width - margins), 0.28 * height),
      yaxis: fittedAxis(layout.yaxis, 0.28 * width),
      legend: {
        ...layout.legend,
        ...(isNarrow && above),
        title: { text: title, ...(isNarrow && { side: "top" }) },
      },
    },
  };
}

/** In pixels. A bold name ends in an empty line, which reaches down to its point. */
const BOLD_LINE = 14;
const SHIFTS = [0, -1, -2, -3, -4, -5, -6, -7, -8, 3, 4, 5, 6, 7, 8].map((n) => n * BOLD_LINE);

/** Bold names stay in the frame. One that would overprint another moves, with a line to its point. */
export function moveNamesApart(plot: HTMLElement) {
  plot.querySelectorAll(".textpoint path").forEach((line) => line.remove());
  const frame = plot.getBoundingClientRect();
  const taken: DOMRect[] = [];
  for (const name of plot.querySelectorAll<SVGTextElement>(".textpoint [style*='weight: 700']")) {
    name.style.translate = "";
    const { x, y, width, height } = name.getBoundingClientRect();
    const left = Math.max(frame.left, Math.min(x, frame.right - width));
    const tall = height - BOLD_LINE;
    const near = taken.filter((other) => other.left < left + width && other.right > left);
    const isFree = (top: number) =>
      top > frame.top && near.every((other) => other.top > top + tall || other.bottom < top);
    const shift = SHIFTS.find((each) => isFree(y + each)) ?? 0;
    taken.push(new DOMRect(left, y + shift, width, tall));
    name.style.translate = `${left - x}px ${shift}px`;
    if (!shift && left === x) continue;
    const line = document.createElementNS("http://www.w3.org/2000/svg", "path");
    const [box, length] = [name.getBBox(), shift - (shift > 0 ? height : BOLD_LINE)];
    line.setAttribute("d", `M${box.x + width / 2},${box.y + height}v${length}`);
    Object.assign(line.style, { stroke: name.style.fill, strokeWidth: 0.7 });
    name.after(line);
  }
}
