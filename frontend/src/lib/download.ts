import { useMutation } from "@tanstack/react-query";
import Papa from "papaparse";

export type Cell = string | number | boolean | null | undefined;

/** The browser makes the file name safe. */
export function download(content: Blob, fileName: string) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers do not. */
export function toCsv(rows: Cell[][]): string {
  return Papa.unparse(rows, { escapeFormulae: /^(?![+-]?\d*\.?\d+$)[=+\-@\t\r]/ });
}

export function downloadCsv(rows: Cell[][], name: string) {
  // Without the byte-order mark, Excel reads UTF-8 as a Windows encoding.
  download(new Blob(["\uFEFF", toCsv(rows)], { type: "text/csv" }), `${name}.csv`);
}

type Fetch = () => Promise<{ data?: Blob; response: Response }>;

/** Saves a file under the server's name for it. Unlike a link, this shows waiting and errors. */
export function useSave() {
  return useMutation({
    async mutationFn(fetchFile: Fetch) {
      const { data, response } = await fetchFile();
      const name = response.headers.get("Content-Disposition")?.split("UTF-8''")[1];
      if (data) download(data, decodeURIComponent(name ?? "download"));
    },
  });
}
