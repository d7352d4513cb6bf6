import { type Column, TableSection } from "@/components/DataTable";
import { classColumn } from "@/components/result/columns";
import { useDiagnostics } from "@/components/result/queries";
import { ResultFigure } from "@/components/result/ResultFigure";
import { useFoldSwitch } from "@/components/result/useFoldSwitch";
import type { Schemas } from "@/lib/client";
import { formatInteger, formatPercent } from "@/lib/format";

type ClassAcceptance = Schemas["ClassAcceptance"];

export function AcceptanceTab() {
  const { outOfFold, control } = useFoldSwitch();
  const classes = useDiagnostics().data?.result?.acceptance;
  return (
    <>
      <ResultFigure
        name="acceptance"
        options={{ out_of_fold: outOfFold }}
        controls={control}
        height={480}
      />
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
  );
}
