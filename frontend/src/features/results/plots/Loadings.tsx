import { Chip, Group } from "@mantine/core";
import { useMemo, useState } from "react";

import { DownloadButton } from "@/components/DownloadButton";
import { nthStyle } from "@/components/plot/classStyle";
import { Plot } from "@/components/plot/Plot";
import { Computed } from "@/components/result/Computed";
import { featureFigure } from "@/components/result/plots/featureFigure";
import { useDiagnostics } from "@/components/result/queries";
import { useFeatures } from "@/components/result/useFeatures";
import type { Schemas } from "@/lib/client";
import { downloadCsv } from "@/lib/download";

const CAPTIONS = {
  pca: "How much each feature, as scaled, makes up an axis. Rows that lie far along an axis are high in the features with large positive loadings.",
  pls: "The pattern of features, as scaled, that each latent variable describes. A loading that looks like noise or a single spike is a component too many.",
  lda: "The weight of each feature, as scaled, in a discriminant axis. Correlated features share weight or cancel each other, so read single weights with care.",
};

export function Loadings() {
  return (
    <Computed query={useDiagnostics()} label="Computing loadings" height={480}>
      {({ loadings }) => loadings && <LoadingPlot {...loadings} />}
    </Computed>
  );
}

function LoadingPlot({ kind, axes, values }: Schemas["Loadings"]) {
  const features = useFeatures();
  const [shown, setShown] = useState(axes.slice(0, 2));
  const figure = useMemo(() => {
    const series = axes
      .map((name, axis) => ({ name, values: values[axis] ?? [], color: nthStyle(axis).color }))
      .filter(({ name }) => shown.includes(name));
    const title = kind === "lda" ? "Weight" : "Loading";
    return featureFigure(features, series, shown.length > 1 ? title : `${title} on ${shown[0]}`);
  }, [features, kind, axes, values, shown]);
  const save = () => {
    const lines = features.names.map((name, index) => [name, ...values.map((of) => of[index])]);
    downloadCsv([["Feature", ...axes], ...lines], "Loadings");
  };
  return (
    <Plot
      {...figure}
      title="Loadings"
      caption={CAPTIONS[kind]}
      controls={
        <>
          {axes.length > 1 && (
            <Chip.Group multiple value={shown} onChange={(next) => next[0] && setShown(next)}>
              <Group role="group" aria-label="Axes" gap={6}>
                {axes.map((name) => (
                  <Chip key={name} value={name} size="xs" variant="light">
                    {name}
                  </Chip>
                ))}
              </Group>
            </Chip.Group>
          )}
          <DownloadButton ml="auto" name="Loadings" onClick={save} />
        </>
      }
    />
  );
}
