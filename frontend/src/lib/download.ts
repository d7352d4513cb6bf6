import Papa from "papaparse";

export type Cell = string | number | boolean | null | undefined;

/** Saves a blob or a data URL. The browser makes the file name safe. */
export function download(content: Blob | string, fileName: string) {
  const href = content instanceof Blob ? URL.createObjectURL(content) : content;
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  if (content instanceof Blob) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers do not. */
export function toCsv(rows: Cell[][]): string {
  return Papa.unparse(rows, { escapeFormulae: /^(?![+-]?\d*\.?\d+$)[=+\-@\t\r]/ });
}

export function downloadCsv(rows: Cell[][], name: string) {
  // Without the byte-order mark, Excel reads UTF-8 as a Windows encoding.
  download(new Blob(["\uFEFF", toCsv(rows)], { type: "text/csv" }), `${name}.csv`);
}
