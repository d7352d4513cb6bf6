import type { DraftRequest } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";

/** Only what the user has chosen. The server fills in every field that is absent or null. */
export type Draft = DraftRequest;
type CvMethod = NonNullable<Draft["cv_method"]>;

/** Schemes that leave no number of folds to choose. */
export function hasFixedFolds(scheme: string | null | undefined): boolean {
  return scheme === "leave_one_out" || scheme === "none";
}

/** A null from a fix or a cleared field returns that field to its default. */
export function withChanges(draft: Draft, changes: object): Draft {
  const entries = Object.entries({ ...draft, ...changes });
  return Object.fromEntries(entries.filter(([, value]) => value != null));
}

/** A choice of scheme also clears the fields that the dialog hides for it. */
export function schemeChanges(cv_method: CvMethod | undefined): Draft {
  const walksForward = cv_method === "time_series";
  return {
    cv_method,
    ...(!walksForward && { order_column: undefined, window: undefined, gap: undefined }),
    ...((walksForward || hasFixedFolds(cv_method)) && { cv_repeats: undefined }),
    ...(hasFixedFolds(cv_method) && { cv_folds: undefined }),
    ...(cv_method === "none" && {
      n_permutations: undefined,
      leakage_check: undefined,
      feature_curve: undefined,
    }),
  };
}

/**
 * The request that the visible fields describe, once there is a method or a label to infer one
 * from. Exploring hides everything about validation.
 */
export function toRequest(
  draft: Draft,
  method: Schemas["MethodChoice"] | undefined,
  selectedRows: number[],
): DraftRequest | undefined {
  if (!method && !draft.label_column) return;
  const { label_column, exclusions, features, average_replicates, preprocessing, scaling } = draft;
  const { group_replicates, include_quality_controls, params } = draft;
  const { quality_control, analyte_column } = draft;
  const group_column = method?.group_help ? draft.group_column : undefined;
  const data = { label_column, exclusions, features, average_replicates, preprocessing, scaling };
  return {
    ...(method?.task === "exploration"
      ? {
          ...data,
          group_replicates,
          include_quality_controls,
          group_column,
          params,
          quality_control,
          analyte_column,
        }
      : draft),
    method: method?.name,
    rows: draft.rows ?? (selectedRows.length > 0 ? selectedRows : undefined),
  };
}
