import { useState } from "react";

import { TableSection } from "@/components/DataTable";
import { Choice } from "@/components/inputs";
import { Pair } from "@/components/Page";
import { classColumn } from "@/components/result/columns";
import { Computed } from "@/components/result/Computed";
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
    value: index,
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
            <Choice aria-label="Count by" data={options} value={chosen} onChange={setChosen} />
          )
        }
      />
      <TableSection
        title="Area under each curve"
        description={`The chance that a ${unit} of the class scores higher than a ${unit} of another: 1 is perfect, 0.5 is guessing.`}
        rows={curves}
        columns={[
          classColumn("Class", "label"),
          { header: "AUC", value: ({ auc }) => auc, format: (auc) => auc.toFixed(3) },
        ]}
      />
    </Pair>
  );
}
