import { Input, Paper, Select, Stack } from "@mantine/core";
import { useMemo } from "react";
import { Navigate, useLocation, useParams, useSearchParams } from "react-router";

import { LinkButton } from "@/components/kit";
import { NavTabs } from "@/components/NavTabs";
import { RecipeEditor, type Step } from "@/components/recipe/RecipeEditor";
import { Loaded } from "@/components/States";
import { withSettings } from "@/lib/analysis";
import { useCatalog, useExperimentContext } from "@/lib/experiment";
import { useKept } from "@/lib/kept";

import { CurvesView } from "./CurvesView";
import classes from "./ExploreView.module.css";
import { FingerprintView } from "./FingerprintView";
import { HeatMapView } from "./HeatMapView";
import { MissingView } from "./MissingView";
import { ReplicatesView } from "./ReplicatesView";

export function ExploreView() {
  const { experiment, selectedRows } = useExperimentContext();
  const catalog = useCatalog();
  const { view } = useParams();
  const { search } = useLocation();
  const [address, setAddress] = useSearchParams();
  // An address says what it shows. What it leaves open is as the user last left it.
  const { kept, keep } = useKept<Record<string, string>>(`explore ${experiment.id}`);
  const chosen = { ...kept, ...Object.fromEntries(address) };
  const recipe = parseRecipe(chosen.recipe);
  const names = useMemo(
    () =>
      experiment.columns
        .toSorted((a, b) => Number(a.role === "feature") - Number(b.role === "feature"))
        .map(({ name }) => name),
    [experiment.columns],
  );
  const wanted = chosen.colour ?? experiment.suggested_label;
  const colour = names.find((name) => name === wanted) ?? null;

  const views = [
    { path: "curves", label: experiment.axis ? "Spectra" : "Response profiles", View: CurvesView },
    ...(experiment.axis
      ? []
      : [{ path: "fingerprint", label: "Fingerprint", View: FingerprintView }]),
    { path: "heatmap", label: "Heat map", View: HeatMapView },
    { path: "replicates", label: "Replicate agreement", View: ReplicatesView },
    { path: "missing", label: "Missing values", View: MissingView },
  ];
  const base = `/experiments/${experiment.id}`;
  const View = views.find(({ path }) => path === view)?.View;
  if (!View) return <Navigate to={`${base}/explore/curves${search}`} replace />;

  function set(name: string, value: string) {
    const next = { ...chosen, [name]: value };
    keep(next);
    // Drawn at once, so that a field that lives in the address keeps up with typing.
    setAddress(next, { replace: true, flushSync: true });
  }

  return (
    <div className={classes.explore}>
      <Paper withBorder p="sm">
        <Stack gap="md">
          <NavTabs
            vertical
            label="Views"
            tabs={views.map(({ path, label }) => ({
              label,
              to: `${base}/explore/${path}${search}`,
            }))}
          />
          <Select
            size="xs"
            label="Colour by"
            placeholder="Nothing"
            searchable
            clearable
            clearButtonProps={{ "aria-label": "Colour by nothing" }}
            limit={100}
            data={names}
            value={colour}
            onChange={(name) => set("colour", name ?? "")}
          />
          {view !== "missing" && (
            <Stack gap={6}>
              <div>
                <Input.Label size="xs">Preprocessing</Input.Label>
                <Input.Description size="xs">
                  Try a recipe here. The stored table stays as it is.
                </Input.Description>
              </div>
              <Loaded query={catalog}>
                {({ steps }) => (
                  <RecipeEditor
                    choices={steps}
                    value={recipe}
                    onChange={(next) => set("recipe", JSON.stringify(next))}
                  />
                )}
              </Loaded>
              {recipe.length > 0 && experiment.can_edit && (
                <LinkButton
                  size="xs"
                  variant="light"
                  to={withSettings(`${base}/analyses/new`, { preprocessing: recipe })}
                >
                  Analyse with this recipe
                </LinkButton>
              )}
            </Stack>
          )}
        </Stack>
      </Paper>
      <Stack gap="sm" miw={0}>
        <View
          experiment={experiment}
          request={{ rows: selectedRows.length > 0 ? selectedRows : null, label_column: colour }}
          recipe={recipe}
        />
      </Stack>
    </div>
  );
}

/** An address can be mistyped. The server checks each step's settings. */
function parseRecipe(text: string | undefined): Step[] {
  try {
    return (JSON.parse(text ?? "[]") as Step[]).filter(({ step }) => typeof step === "string");
  } catch {
    return [];
  }
}
