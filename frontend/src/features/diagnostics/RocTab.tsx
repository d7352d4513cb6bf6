import { NativeSelect } from "@mantine/core";
import { useState } from "react";

import { DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import { ClassName } from "@/components/result/ClassName";
import { Computed } from "@/components/result/Computed";
import { Pair } from "@/components/result/Pair";
import { useDiagnostics } from "@/components/result/queries";
import { ResultFigure } from "@/components/result/ResultFigure";
import { Empty } from "@/components/States";
import type { Schemas } from "@/lib/client";

type Roc = Schemas["Roc"];

const SOURCES = { cross_validation: "Cross-validation", holdout: "Hold-out" };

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
  const [chosen, setChosen] = useState(0);
  const { source, unit, curves } = sets[chosen] as Roc;
  const options = sets.map((each, index) => ({
    value: String(index),
    label: `${SOURCES[each.source]}, by ${each.unit}`,
  }));
  return (
    <Pair>
      <ResultFigure
        name="roc"
        options={{ source, unit }}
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
