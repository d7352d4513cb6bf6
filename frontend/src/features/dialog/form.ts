import { createContext } from "react";

import type { Problem, Schemas } from "@/lib/client";
import { useProvided } from "@/lib/useProvided";

import type { Draft } from "./draft";
import type { Check } from "./useCheck";
import type { DraftOwner } from "./useDraft";
import type { useRows } from "./useRows";

/** What every field of the dialog works with. */
interface Form {
  experiment: Schemas["ExperimentDetail"];
  catalog: Schemas["Catalog"];
  method?: Schemas["MethodChoice"];
  draft: Draft;
  owner: DraftOwner;
  rows: ReturnType<typeof useRows>;
  /** What would be sent. */
  request?: Draft;
  change: (changes: Draft) => void;
  check?: Check;
  errors: Problem[];
}

export const FormContext = createContext<Form | null>(null);

/** Whether a message's path is `field` or lies within it, as `holdout.values` in `holdout`. */
export function isAbout(field: string, message: { field: string | null }): boolean {
  return message.field === field || Boolean(message.field?.startsWith(`${field}.`));
}

export function useForm() {
  const form = useProvided(FormContext);
  const errorAt = (field: string) =>
    form.errors
      .filter((problem) => isAbout(field, problem))
      .map((problem) => problem.message)
      .join(" ") || undefined;
  return { ...form, resolved: form.check?.request, errorAt };
}
