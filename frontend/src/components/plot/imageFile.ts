import { type Figure, toPlotly } from "./figure";
import { loadPlotly } from "./plotly";

export type ImageFormat = "svg" | "png";

const SVG = "http://www.w3.org/2000/svg";
/** 384 dots per inch at the size shown. */
const PNG_SCALE = 4;

async function pixelsOf(address: string): Promise<ImageData> {
  const image = new Image();
  image.src = address;
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

/** Per colour, the outline of every run of pixels that has it. */
function outlines({ data, width, height }: ImageData): Map<string, string> {
  const pixels = new Uint32Array(data.buffer);
  const paths = new Map<string, string>();
  for (let y = 0; y < height; y++) {
    for (let x = 0, run; x < width; x += run) {
      const at = y * width + x;
      run = 1;
      while (x + run < width && pixels[at + run] === pixels[at]) run++;
      if (data[4 * at + 3] === 0) continue;
      const color = `rgb(${data.subarray(4 * at, 4 * at + 3).join()})`;
      paths.set(color, `${paths.get(color) ?? ""}M${x} ${y}h${run}v1h-${run}z`);
    }
  }
  return paths;
}

/** Plotly embeds a heat map as a bitmap, a pixel per cell. This redraws its cells as shapes. */
async function withoutBitmaps(markup: string): Promise<string> {
  const drawing = new DOMParser().parseFromString(markup, "image/svg+xml");
  for (const bitmap of drawing.querySelectorAll("image")) {
    const pixels = await pixelsOf(bitmap.href.baseVal);
    const size = (name: string) => Number(bitmap.getAttribute(name));
    const cells = drawing.createElementNS(SVG, "g");
    const scale = `${size("width") / pixels.width} ${size("height") / pixels.height}`;
    cells.setAttribute("transform", `translate(${size("x")} ${size("y")}) scale(${scale})`);
    cells.setAttribute("shape-rendering", "crispEdges");
    for (const [color, outline] of outlines(pixels)) {
      const path = cells.appendChild(drawing.createElementNS(SVG, "path"));
      path.setAttribute("fill", color);
      path.setAttribute("d", outline);
    }
    bitmap.replaceWith(cells);
  }
  return new XMLSerializer().serializeToString(drawing);
}

export async function imageFile(
  figure: Figure,
  format: ImageFormat,
  size: { width: number; height: number },
): Promise<Blob> {
  const plotly = await loadPlotly();
  const image = await plotly.toImage(toPlotly(figure, "file"), {
    ...size,
    format,
    scale: format === "png" ? PNG_SCALE : 1,
    imageDataOnly: true,
  });
  const content =
    format === "svg"
      ? await withoutBitmaps(image)
      : Uint8Array.from(atob(image), (byte) => byte.charCodeAt(0));
  return new Blob([content], { type: format === "svg" ? "image/svg+xml" : "image/png" });
}
