import type { DraftRequest } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import type { Experiment } from "@/lib/experiment";
import { count, listing } from "@/lib/format";

import { unpick } from "./candidate";

/** Only what the user has chosen. The server fills in every field that is absent or null. */
export type Draft = DraftRequest;
type Scheme = Schemas["SchemeChoice"];

/** A null from a fix or a cleared field returns that field to its default. */
export function withChanges(draft: Draft, changes: object): Draft {
  const entries = Object.entries({ ...draft, ...changes });
  return Object.fromEntries(entries.filter(([, value]) => value != null));
}

/** A request as the user chose it: with what it left unused, and without what was only suggested. */
export function asChosen({ permutations_suggested, unused, ...draft }: Draft): Draft {
  return {
    ...draft,
    ...(permutations_suggested && { n_permutations: undefined }),
    ...asDraft(unused),
  };
}

/** Null if the dialog could not draw it. Whatever else is wrong with it, the server's check says. */
export function asDraft(value: unknown): Draft | null {
  if (value?.constructor !== Object) return null;
  const { preprocessing, exclusions, features, rows } = value as Draft;
  const isList = (list: unknown) => Array.isArray(list) && !list.includes(null);
  return [preprocessing, exclusions, features, rows].every((x) => isList(x ?? [])) ? value : null;
}

/** A choice of scheme also clears the fields that the dialog hides for it. */
export function schemeChanges(scheme?: Scheme): Draft {
  return {
    cv_method: scheme?.name,
    ...(!scheme?.takes_order && { order_column: undefined, window: undefined, gap: undefined }),
    ...(scheme?.takes_repeats === false && { cv_repeats: undefined }),
    ...(scheme?.takes_folds === false && { cv_folds: undefined }),
  };
}

/** The draft after a choice, without what that outdates. `offered` were taken back before. */
export function withChoice(draft: Draft, changes: Draft, offered: Draft["exclusions"] = []) {
  const isNew = (field: keyof Draft) =>
    field in changes && (changes[field] ?? null) !== (draft[field] ?? null);
  const before = isNew("method") ? withChanges(draft, { params: null }) : draft;
  if (!isNew("label_column")) {
    const lapsed = lapse([], "exclusions" in changes ? [] : offered);
    return { request: withChanges(before, changes), lapsed };
  }

  // As in Chrometrica, a label sets the scheme and the folds. Rows and settings that were picked
  // for another label say nothing about this one.
  const label = changes.label_column;
  const picked = draft.exclusions?.filter(({ after_fit }) => after_fit) ?? [];
  const unpicked = unpick(draft);
  const outdated: Draft = {
    ...schemeChanges(),
    cv_folds: null,
    exclusions: draft.exclusions?.filter(({ after_fit }) => !after_fit),
    ...(draft.search?.methods && { search: { ...draft.search, methods: null } }),
    ...unpicked.changes,
    ...(label && draft.group_column === label && { group_column: null }),
    ...(label && draft.holdout?.column === label && { holdout: null }),
  };
  const said = [
    (draft.cv_method ?? draft.cv_folds ?? draft.order_column) != null &&
      "The label has set CV Method and Number of Folds anew.",
    "search" in outdated && "The methods of the search follow the label again.",
    unpicked.names.length > 0 &&
      `What a search picked for the former label is taken back: ${unpicked.names.join(", ")}.`,
    "group_column" in outdated && "It is no longer the group column.",
    "holdout" in outdated && "It no longer chooses the hold-out test set.",
  ];
  return {
    request: withChanges(before, { ...outdated, ...changes }),
    lapsed: lapse(said, [...offered, ...picked]),
  };
}

function lapse(sentences: (string | false)[], exclusions: NonNullable<Draft["exclusions"]>) {
  const n = exclusions.length;
  const back = `${count(n, "row")} excluded from the earlier model ${n > 1 ? "are" : "is"} back in.`;
  const message = [...sentences, n > 0 && back].filter(Boolean).join(" ");
  return message ? { message, exclusions: n > 0 ? exclusions : undefined } : undefined;
}

/** The draft for another revision: without row numbers, and without the columns that it lacks. */
export function onTable(draft: Draft, { columns }: Experiment) {
  const roles = new Map(columns.map(({ name, role }) => [name, role]));
  const gone = new Set<string>();
  function stays(name: unknown, role?: string) {
    if (typeof name !== "string" || (role ? roles.get(name) === role : roles.has(name)))
      return true;
    gone.add(name);
    return false;
  }
  /** Fields that name a column end in `column`, at any depth. */
  const namesStay = (part: object) =>
    Object.entries(part).every(
      ([field, value]) => !/columns?$|clock/.test(field) || [value].flat().every((n) => stays(n)),
    );
  const fields = Object.entries(draft).filter(([field, value]) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? namesStay(value)
      : namesStay({ [field]: value }),
  );
  const rest: Draft = Object.fromEntries(fields);
  const features = draft.features?.filter((name) => stays(name, "feature"));
  const request = withChanges(rest, {
    rows: null,
    exclusions: null,
    features: features?.length ? features : null,
    holdout: rest.holdout && { ...rest.holdout, rows: [] },
  });
  const lost = [
    draft.rows && "the choice of rows",
    draft.exclusions?.length && `the exclusion of ${count(draft.exclusions.length, "row")}`,
    gone.size > 0 && `the use of ${listing([...gone])}`,
  ].filter((each) => typeof each === "string");
  return { request, lost };
}

const EXTRAS = ["n_permutations", "leakage_check", "feature_curve"];
const VALIDATION = [
  ...["cv_method", "cv_folds", "cv_repeats", "order_column", "window", "gap", "random_state"],
  ...["holdout", "feature_selection", ...EXTRAS],
];

/**
 * The request that the visible fields describe, once there is a method or a label to infer one
 * from. Hidden choices travel in `unused`, so that a rerun which shows them has them again.
 */
export function toRequest(
  draft: Draft,
  method: Schemas["MethodChoice"] | undefined,
  validates: boolean,
  rows: number[] | undefined,
): DraftRequest | undefined {
  if (!method && !draft.label_column) return;
  const chosen = rows && draft.exclusions?.length ? new Set(rows) : undefined;
  const hidden = [
    ...(method?.task === "exploration" ? VALIDATION : validates ? [] : EXTRAS),
    ...(method?.searches ? [] : ["search"]),
  ];
  const fields = (areHidden: boolean) =>
    Object.fromEntries(Object.entries(draft).filter(([f]) => hidden.includes(f) === areHidden));
  return {
    ...fields(false),
    unused: fields(true),
    method: method?.name,
    rows,
    exclusions: draft.exclusions?.filter(({ row }) => chosen?.has(row) ?? true),
  };
}
