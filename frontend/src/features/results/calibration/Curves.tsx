import { NativeSelect, Text } from "@mantine/core";
import { useSearchParams } from "react-router";

import { DataTable, field, TableSection } from "@/components/DataTable";
import { Pair, Section } from "@/components/Page";
import { ResultFigure } from "@/components/result/ResultFigure";
import type { Schemas } from "@/lib/client";

import { ReadBackTable } from "./ReadBackTab";

/** One analyte's curve, its residuals and its limits; then all analytes, and the unknowns. */
export function Curves({ result }: { result: Schemas["CurveResult"] }) {
  const { curves, unknowns } = result;
  const [address, setAddress] = useSearchParams();
  const curve = curves.find(({ analyte }) => analyte === address.get("analyte")) ?? result.curve;
  const options = curve.analyte ? { analyte: curve.analyte } : {};
  return (
    <>
      {curves.length > 1 && (
        <NativeSelect
          label="Analyte"
          maw={260}
          data={curves.map(({ analyte }) => analyte ?? "")}
          value={curve.analyte ?? ""}
          onChange={({ target }) =>
            setAddress({ analyte: target.value }, { replace: true, preventScrollReset: true })
          }
        />
      )}
      <Pair>
        <ResultFigure name="calibration" options={options} />
        <ResultFigure name="calibration-residuals" options={options} />
      </Pair>
      <Section title={curve.analyte ? `Limits: ${curve.analyte}` : "Limits"}>
        <Text c="dimmed">
          Several of these get called the limit of detection, so quote one with its name.
        </Text>
        <DataTable
          label="Limits"
          rows={curve.limits}
          empty="This curve gives no limits."
          columns={[
            field("Limit", "name"),
            field("Concentration", "concentration"),
            field("Definition", "definition"),
          ]}
        />
      </Section>
      {curves.length > 1 && (
        <TableSection
          title="Every analyte"
          label="Calibration curves"
          rows={curves}
          columns={[
            field("Analyte", "analyte"),
            field("Curve", "equation"),
            { header: "Standards", value: (each) => each.n_standards, format: String },
            { header: "R²", value: (each) => each.r2, format: (r2) => r2.toFixed(4) },
            field("Decision limit", "decision_limit"),
            field("Detection limit", "detection_limit"),
            field("Quantification limit", "quantification_limit"),
          ]}
        />
      )}
      {unknowns.length > 0 && (
        <Section title="Unknowns">
          <ReadBackTable rows={unknowns} alpha={curve.alpha} />
        </Section>
      )}
    </>
  );
}
