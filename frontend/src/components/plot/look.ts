import { useLocalStorage } from "@mantine/hooks";
import { createContext, use } from "react";

import { api, type Schemas } from "@/lib/client";

import type { Description } from "./described";

export type Look = Required<Schemas["Look"]>;
/** What holds for one figure only: its zoom, hidden classes, angles and height. */
export type View = Omit<Schemas["FigureToPrint"], keyof Look | "figure">;

export const USUAL_LOOK: Look = {
  ...{ format: "pdf", width_mm: null, type_size: 8, dpi: 600 },
  ...{ titled: false, renamed: {}, colors: {}, order: [] },
};

/** The id of the experiment whose figures share a look. */
export const FiguresOf = createContext("");

/** Kept in this browser. */
export function useLook() {
  return useLocalStorage<Look>({
    key: `figure look ${use(FiguresOf)}`,
    defaultValue: USUAL_LOOK,
    getInitialValueInEffect: false,
  });
}

export function fetchFile(shown: Description, settings: Look & View, signal?: AbortSignal) {
  // What serves only the pointer is most of a large figure.
  const marks = shown.marks.map((mark) => ({ ...mark, hover: undefined, rows: undefined }));
  const body = { ...settings, figure: { ...shown, marks } };
  return api.POST("/api/figures", { body, parseAs: "blob", signal });
}
