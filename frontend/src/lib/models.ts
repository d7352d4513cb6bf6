import { useQueryClient } from "@tanstack/react-query";
import { createContext, use } from "react";

import { api, type Schemas, useFresh } from "./client";

export type Model = Schemas["ModelDetail"];
export type ModelSummary = Schemas["ModelSummary"];

export const ModelContext = createContext<Model | null>(null);

/** The released model whose page this is. */
export function useModel(): Model {
  const model = use(ModelContext);
  if (!model) throw new Error("A model's view was rendered outside its page.");
  return model;
}

/** The newest version of each model that the user may predict with. */
export function useModels(offset = 0, limit = 500) {
  const query = { latest: true, offset, limit };
  return useFresh(["models", query], () => api.GET("/api/models", { params: { query } }));
}

/** To call when a version is added, shared or deleted: the others under its name show that. */
export function useRefreshModels() {
  const client = useQueryClient();
  return () =>
    Promise.all(["model", "models"].map((key) => client.invalidateQueries({ queryKey: [key] })));
}
