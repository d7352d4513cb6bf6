import { type Column, TableSection, wholeField } from "@/components/DataTable";
import { classColumn } from "@/components/result/columns";
import { useDiagnostics } from "@/components/result/queries";
import { ResultFigure } from "@/components/result/ResultFigure";
import { useFoldSwitch } from "@/components/result/useFoldSwitch";
import type { Schemas } from "@/lib/client";
import { formatPercent } from "@/lib/format";

type ClassAcceptance = Schemas["ClassAcceptance"];

export function AcceptanceTab() {
  const folds = useFoldSwitch();
  const classes = useDiagnostics().data?.result?.acceptance;
  return (
    <>
      <ResultFigure name="acceptance" {...folds} height={480} />
      {classes && <AcceptanceTable classes={classes} />}
    </>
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
    <TableSection<ClassAcceptance>
      title="Each class's own model"
      description="Sensitivity: how many of its own rows the class accepts; 95% is the aim. Specificity: how many of all other rows it rejects. Here a row that several classes accept counts for each."
      rows={classes}
      pageSize={25}
      columns={[
        classColumn("Class", "label"),
        wholeField("Components", "n_components"),
        ...rates,
        wholeField("Nh", "score_freedom", "Degrees of freedom of the score distance."),
        wholeField("Nq", "residual_freedom", "Degrees of freedom of the residual distance."),
      ]}
    />
  );
}
