import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useOutletContext } from "react-router";

import { api, type Schemas, unwrap, useLasting } from "./client";

export type Experiment = Schemas["ExperimentDetail"];
export type ColumnSummary = Schemas["ColumnSummary"];
export type Role = ColumnSummary["role"];

export interface ExperimentContext {
  experiment: Experiment;
  /** The ticked rows, 0-based and in order. None ticked means all rows. */
  selectedRows: number[];
  selectRows: (rows: Iterable<number>) => void;
}

/** For the views under an experiment's address. */
export const useExperimentContext = useOutletContext<ExperimentContext>;

/** A spectrum may have 200,000 columns, so they travel compactly. */
export async function readExperiment(
  experiment_id: string,
  revision_id?: string,
): Promise<Experiment> {
  const params = { path: { experiment_id }, query: { revision_id, compact: true } };
  const experiment = await unwrap(api.GET("/api/experiments/{experiment_id}", { params }));
  const compact = experiment.compact_columns;
  const columns = compact?.names.map(
    (name, position): ColumnSummary =>
      compact.others[position] ?? {
        name,
        role: "feature",
        numeric: true,
        n_distinct: compact.n_distinct[position] ?? 0,
        n_missing: compact.n_missing[position] ?? 0,
        values: [],
        generated: false,
        former_name: null,
        reason: null,
      },
  );
  return { ...experiment, columns: columns ?? [], compact_columns: null };
}

export function useExperiment(id: string) {
  return useQuery({
    queryKey: ["experiment", id],
    queryFn: () => readExperiment(id),
  });
}

/** Takes an experiment that the server has just made or changed into the cache. */
export function useStoreExperiment() {
  const client = useQueryClient();
  return (experiment: Experiment) => {
    client.setQueryData(["experiment", experiment.id], experiment);
    void client.invalidateQueries({ queryKey: ["experiments"] });
    return experiment;
  };
}

export function useChangeExperiment(id: string) {
  const store = useStoreExperiment();
  const params = { path: { experiment_id: id } };
  return (body: Schemas["ExperimentChange"]) =>
    unwrap(api.PATCH("/api/experiments/{experiment_id}", { params, body })).then(store);
}

export function useCatalog() {
  return useLasting(["catalog"], () => api.GET("/api/catalog"));
}
