import { TableSection } from "@/components/DataTable";
import { Pair } from "@/components/Page";
import { type ResultView, useResult } from "@/components/result/context";
import { ResultFigure } from "@/components/result/ResultFigure";
import { formatParameter, labelOf } from "@/lib/analysis";
import { count, formatInteger, formatNumber, formatPercent, listing, TITLES } from "@/lib/format";

import { parameterLabel, varyingParameters } from "../parameters";

/** A name and its value; a line without a value is left out. */
type Fact = [string, string | null | undefined | false];

function modelFacts(view: ResultView): Fact[] {
  const { model, request, cv, search } = view.result;
  const varying = varyingParameters(model.tuning);
  const parameters = Object.entries(model.params).map(([name, value]): Fact => {
    const asked = name === "k" ? request.feature_selection?.k : request.params[name];
    const grid = Array.isArray(asked) ? ` over ${formatParameter(asked)}` : "";
    const tuned = grid || varying.includes(name) ? ` (tuned${grid})` : "";
    return [parameterLabel(view, name), value !== null && formatParameter(value) + tuned];
  });
  return [
    ["Method", labelOf(view.catalog.methods, (search?.candidates[0] ?? request).method)],
    ...parameters,
    ["Features in the model", formatInteger(model.n_features)],
    ["R²X: feature variance explained", model.r2x !== null && formatNumber(model.r2x)],
    ["R²Y: label variance explained in training", model.r2y !== null && formatNumber(model.r2y)],
    [
      "Q²: label variance predicted in cross-validation",
      model.r2y !== null && cv?.pooled.q2 != null && formatNumber(cv.pooled.q2),
    ],
  ];
}

function requestFacts({ result, catalog, experiment }: ResultView): Fact[] {
  const { request, cv, provenance } = result;
  const { feature_selection: selection, holdout } = request;
  const recipe = result.search?.candidates[0] ?? request;
  const steps = recipe.preprocessing.map(({ step, ...values }, index): Fact => {
    const choice = catalog.steps.find(({ name }) => name === step);
    const settings = Object.entries(values as Record<string, string | number | null>)
      .filter(([, value]) => value !== null)
      .map(
        ([name, value]) =>
          `${choice?.settings.find((each) => each.name === name)?.label ?? name}: ${value}`,
      );
    return [`Preprocessing ${index + 1}`, [choice?.label ?? step, ...settings].join("; ")];
  });
  const walk = catalog.cv_methods.find(({ name }) => name === cv?.method)?.takes_order;
  return [
    ["Label column", request.label_column],
    [
      TITLES.rows,
      request.rows
        ? `${formatInteger(request.rows.length)} of ${formatInteger(experiment.n_rows)}`
        : "All",
    ],
    [TITLES.exclusions, request.exclusions.length > 0 && count(request.exclusions.length, "row")],
    ["Features", request.features ? listing(request.features) : "All"],
    ["Technical replicates", request.average_replicates ? "Averaged" : "Not averaged"],
    [
      "Search",
      result.search &&
        `${count(result.search.candidates.length, "candidate")}; the steps and scaling are the winner's`,
    ],
    ...steps,
    ["Scaling", labelOf(catalog.scalings, recipe.scaling)],
    [
      "Feature selection",
      selection &&
        `${labelOf(catalog.selection_methods, selection.method)}${selection.by_sensor ? " of whole sensors" : ""}, ${selection.scope === "all_rows" ? "once on all rows" : "inside each fold"}`,
    ],
    [TITLES.cv_method, cv && labelOf(catalog.cv_methods, cv.method)],
    [TITLES.cv_folds, cv && formatInteger(cv.n_folds)],
    [TITLES.cv_repeats, cv && cv.n_repeats > 1 && formatInteger(cv.n_repeats)],
    ["Group column", request.group_column],
    ["Order column", walk && (request.order_column ?? "The order of the table")],
    [
      "Window and gap",
      walk && `${request.window ?? "All earlier"} time points, gap ${request.gap}`,
    ],
    [
      TITLES.holdout,
      holdout &&
        (holdout.fraction
          ? `${formatPercent(holdout.fraction)} of the samples`
          : `${holdout.column}: ${listing(holdout.values)}`),
    ],
    [TITLES.n_permutations, request.n_permutations > 0 && formatInteger(request.n_permutations)],
    [TITLES.random_state, String(request.random_state)],
    ["Data hash", provenance.data_hash],
    [
      "Versions",
      Object.entries(provenance.versions)
        .map((each) => each.join(" "))
        .join(", "),
    ],
  ];
}

function Facts({ facts, ...heading }: { title: string; description: string; facts: Fact[] }) {
  return (
    <TableSection
      {...heading}
      rows={facts.filter(([, value]) => value)}
      pageSize={40}
      columns={[
        {
          header: "Item",
          value: ([name]) => name,
          render: ([name]) => <span style={{ whiteSpace: "nowrap" }}>{name}</span>,
        },
        {
          header: "Value",
          value: ([, value]) => value,
          render: ([, value]) => <span style={{ overflowWrap: "anywhere" }}>{value}</span>,
        },
      ]}
    />
  );
}

export function ModelTab() {
  const view = useResult();
  const rows = view.result.holdout ? "all rows but the hold-out set" : "all rows";
  return (
    <>
      {varyingParameters(view.result.model.tuning).length > 0 && <ResultFigure name="tuning" />}
      <Pair>
        <Facts title="Final model" description={`Fitted on ${rows}.`} facts={modelFacts(view)} />
        <Facts
          title="What was run"
          description="With every default filled in."
          facts={requestFacts(view)}
        />
      </Pair>
    </>
  );
}
