import { api, multipart, unwrap, useAnswer, useRefresh } from "@/lib/client";
import { download } from "@/lib/download";

import type { PlateMap } from "../maps";

const queryKey = ["plate maps"];

export function useSavedMaps() {
  const params = { query: { limit: 500 } };
  const { data } = useAnswer(queryKey, () => api.GET("/api/plate-maps", { params }));
  const refresh = useRefresh(queryKey);
  return {
    saved: data?.items ?? [],
    save: (name: string, map: PlateMap) =>
      api.POST("/api/plate-maps", { body: { name, map } }).then(refresh),
    remove: (map_id: string) =>
      api.DELETE("/api/plate-maps/{map_id}", { params: { path: { map_id } } }).then(refresh),
  };
}

export const readMap = (file: File) =>
  unwrap(api.POST("/api/plate-maps/read", multipart({ file })));

export async function downloadGrids(body: PlateMap) {
  const grids = await unwrap(api.POST("/api/plate-maps/grids", { body, parseAs: "blob" }));
  download(grids, "Plate map.csv");
}
