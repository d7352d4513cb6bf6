import { NativeSelect } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";

import { type Column, DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { ALERT } from "@/components/plot/classStyle";
import type { PlotLayout, Trace } from "@/components/plot/Plot";
import { ClassName } from "@/components/result/ClassName";
import { Computed } from "@/components/result/Computed";
import { useResult } from "@/components/result/context";
import { PointPlot } from "@/components/result/plots/PointPlot";
import type { Point } from "@/components/result/predictions";
import { useDiagnostics } from "@/components/result/queries";
import { describeFolds, useFoldSwitch } from "@/components/result/useFoldSwitch";
import type { Schemas } from "@/lib/client";
import { formatInteger, formatPercent } from "@/lib/format";

type ClassAcceptance = Schemas["ClassAcceptance"];

// Linear up to the limit and logarithmic beyond, since other classes lie very far out.
const squeeze = (share: number | null) => (share === null ? null : Math.asinh(2 * share));
const TICKS = [0, 0.5, 1, 2, 5, 10, 30, 100, 300, 1e3, 1e4, 1e5, 1e6];
const AXIS: PlotLayout["xaxis"] = {
  rangemode: "tozero",
  tickvals: TICKS.map(squeeze),
  ticktext: TICKS.map((tick) => tick.toLocaleString("en-US")),
};
const LAYOUT = { xaxis: AXIS, yaxis: AXIS };
const STEPS = Array.from({ length: 41 }, (_, step) => step / 40);
const BOUNDARY: Trace[] = [
  {
    type: "scatter",
    mode: "lines",
    x: STEPS.map(squeeze),
    y: STEPS.map((share) => squeeze(1 - share)),
    line: { color: ALERT, width: 1.5 },
    fill: "tozeroy",
    fillcolor: `${ALERT}14`,
    hoverinfo: "skip",
    showlegend: false,
  },
];

export function AcceptanceTab() {
  return (
    <Computed query={useDiagnostics()} label="Computing distances">
      {({ acceptance }) => (
        <>
          <AcceptancePlots classes={acceptance ?? []} />
          <AcceptanceTable classes={acceptance ?? []} />
        </>
      )}
    </Computed>
  );
}

function AcceptancePlots({ classes }: { classes: ClassAcceptance[] }) {
  const { training_predictions, request } = useResult().result;
  const { outOfFold, query, points, control } = useFoldSwitch();
  const [label, setLabel] = useState(classes[0]?.label);
  const controls = (
    <>
      {control}
      {classes.length > 1 && (
        <NativeSelect
          size="xs"
          maw={260}
          aria-label="Class"
          data={classes.map((each) => each.label)}
          value={label}
          onChange={(event) => setLabel(event.target.value)}
        />
      )}
    </>
  );
  const plot = (all: Schemas["ClassDistances"][], points: Point[], note: string) => {
    const distances = all.find((each) => each.label === label);
    return distances && <AcceptancePlot {...{ distances, points, note, controls }} />;
  };
  if (!outOfFold) {
    const note = "Training rows: those of the class lie closer to its model than new ones will.";
    return plot(classes, training_predictions, note);
  }
  return (
    <Computed query={query} label="Fitting each fold again" height={600} controls={control}>
      {(folds) =>
        plot(
          folds.acceptance ?? [],
          points,
          `Each row as judged by the fold that held it out.${describeFolds(folds, request.cv_repeats)}`,
        )
      }
    </Computed>
  );
}

function AcceptancePlot(props: {
  distances: Schemas["ClassDistances"];
  points: Point[];
  note: string;
  controls: ReactNode;
}) {
  const { distances, points, note, controls } = props;
  const place = useMemo(
    () => ({ xs: distances.score.map(squeeze), ys: distances.residual.map(squeeze) }),
    [distances],
  );
  return (
    <PointPlot
      {...{ ...place, points, controls }}
      title={`Acceptance by class ${distances.label}`}
      caption={`${note} The class accepts the rows in the shaded corner, whose two distances add up to its limit at most. The axes are compressed beyond the limit. Click or lasso points to select them.`}
      under={BOUNDARY}
      layout={LAYOUT}
      height={480}
      x="Score distance (share of the limit)"
      y="Residual distance (share of the limit)"
    />
  );
}

const SOURCES = { cross_validation: "CV", holdout: "Hold-out", training: "Training" };

function AcceptanceTable({ classes }: { classes: ClassAcceptance[] }) {
  const rates = (Object.keys(SOURCES) as (keyof typeof SOURCES)[])
    .filter((source) => classes[0]?.[source])
    .flatMap((source) =>
      (["sensitivity", "specificity"] as const).map((rate): Column<ClassAcceptance> => ({
        header: `${SOURCES[source]} ${rate}`,
        value: (each) => each[source]?.[rate],
        format: formatPercent,
      })),
    );
  return (
    <Section
      title="Each class's own model"
      description="Sensitivity: how many of its own rows the class accepts; 95% is the aim. Specificity: how many of all other rows it rejects. Here a row that several classes accept counts for each."
    >
      <DataTable<ClassAcceptance>
        label="Each class's own model"
        rows={classes}
        pageSize={25}
        columns={[
          {
            header: "Class",
            value: ({ label }) => label,
            render: ({ label }) => <ClassName name={label} />,
          },
          { header: "Components", value: (each) => each.n_components, format: formatInteger },
          ...rates,
          {
            header: "Nh",
            help: "Degrees of freedom of the score distance.",
            value: (each) => each.score_freedom,
            format: formatInteger,
          },
          {
            header: "Nq",
            help: "Degrees of freedom of the residual distance.",
            value: (each) => each.residual_freedom,
            format: formatInteger,
          },
        ]}
      />
    </Section>
  );
}
