import type { ResultView } from "@/components/result/context";
import { UNIT_NAMES } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";

/** A parameter by the name that it has in the dialog. */
export function parameterLabel({ catalog, result }: ResultView, name: string): string {
  if (name === "recipe") return "Recipe";
  if (name === "method") return "Method";
  const used = result.search?.methods ?? [result.request.method];
  const setting = catalog.methods
    .flatMap((method) => (used.includes(method.name) ? method.settings : []))
    .find((each) => each.name === name);
  const kept = `${UNIT_NAMES[result.feature_selection?.unit ?? "feature"]}s kept`;
  return setting?.label ?? (name === "k" ? kept : name);
}

/** The parameters that take several values, those with the most first. */
export function varyingParameters(models: Pick<Schemas["Fold"], "params">[]): string[] {
  const names = new Set(models.flatMap(({ params }) => Object.keys(params)));
  return [...names]
    .map((name) => ({ name, values: new Set(models.map(({ params }) => params[name])).size }))
    .filter(({ values }) => values > 1)
    .sort((a, b) => b.values - a.values)
    .map(({ name }) => name);
}
