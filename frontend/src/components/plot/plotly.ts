/** Plotly is most of the application's weight, so it loads when first needed. */
export async function loadPlotly() {
  return (await import("plotly.js-dist-min")).default;
}
