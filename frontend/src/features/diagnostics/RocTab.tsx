import { NativeSelect } from "@mantine/core";
import { useMemo, useState } from "react";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { Plot, type PlotLayout, type Trace } from "@/components/plot/Plot";
import { ClassName } from "@/components/result/ClassName";
import { Computed } from "@/components/result/Computed";
import { useResult } from "@/components/result/context";
import { Pair } from "@/components/result/Pair";
import { guide } from "@/components/result/plots/RegressionPlots";
import { useDiagnostics } from "@/components/result/queries";
import { Empty } from "@/components/States";
import type { Schemas } from "@/lib/client";

type Roc = Schemas["Roc"];

const SOURCES = { cross_validation: "Cross-validation", holdout: "Hold-out" };
const SHARES: PlotLayout["xaxis"] = { range: [-0.02, 1.02], tickformat: ".0%" };
const LAYOUT: PlotLayout = { xaxis: SHARES, yaxis: SHARES, showlegend: true };

export function RocTab() {
  return (
    <Computed query={useDiagnostics()} label="Computing ROC curves">
      {({ roc }) =>
        roc.length > 0 ? (
          <RocViews sets={roc} />
        ) : (
          <Empty title="No ROC curve" hint="It needs held-out rows of at least two classes." />
        )
      }
    </Computed>
  );
}

function RocViews({ sets }: { sets: Roc[] }) {
  const { styles } = useResult();
  const [chosen, setChosen] = useState(0);
  const { source, unit, curves } = sets[chosen] as Roc;
  const traces = useMemo(
    () => [
      guide([0, 1], [0, 1], "dot"),
      ...curves.map((curve): Trace => {
        const style = styles.get(curve.label);
        return {
          type: "scatter",
          mode: "lines",
          name: curve.label,
          x: curve.false_positive_rate,
          y: curve.true_positive_rate,
          line: { color: style?.color, dash: style?.dash, width: 2 },
        };
      }),
    ],
    [curves, styles],
  );
  const options = sets.map((each, index) => ({
    value: String(index),
    label: `${SOURCES[each.source]}, by ${each.unit}`,
  }));
  return (
    <Pair>
      <Plot
        title={`${SOURCES[source]}: ROC curves`}
        caption={`Each class against the rest, from the scores of held-out ${unit}s, as the score that it takes to be accepted falls. A perfect model reaches the top left corner; guessing follows the dotted line.`}
        traces={traces}
        x="1 − specificity"
        y="Sensitivity"
        layout={LAYOUT}
        height={480}
        controls={
          sets.length > 1 && (
            <NativeSelect
              size="xs"
              aria-label="Count by"
              data={options}
              value={chosen}
              onChange={(event) => setChosen(Number(event.target.value))}
            />
          )
        }
      />
      <Section
        title="Area under each curve"
        description={`The chance that a ${unit} of the class scores higher than a ${unit} of another: 1 is perfect, 0.5 is guessing.`}
      >
        <DataTable
          label="Area under each curve"
          rows={curves}
          pageSize={15}
          columns={[
            {
              header: "Class",
              value: ({ label }) => label,
              render: ({ label }) => <ClassName name={label} />,
            },
            { header: "AUC", value: ({ auc }) => auc, format: (auc) => auc.toFixed(3) },
          ]}
        />
      </Section>
    </Pair>
  );
}
