import { createContext } from "react";

import { api, type Schemas, useFresh, useRefresh } from "./client";
import { useProvided } from "./useProvided";

export type Model = Schemas["ModelDetail"];
export type ModelSummary = Schemas["ModelSummary"];

export const ModelContext = createContext<Model | null>(null);

/** The released model whose page this is. */
export const useModel = () => useProvided(ModelContext);

/** The newest version of each model that the user may predict with. */
export function useModels(offset = 0, limit = 500) {
  const query = { latest: true, offset, limit };
  return useFresh(["models", query], () => api.GET("/api/models", { params: { query } }));
}

/** To call when a version is added, shared or deleted: the others under its name show that. */
export const useRefreshModels = () => useRefresh(["model"], ["models"]);
