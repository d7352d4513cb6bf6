import { type Column, field } from "@/components/DataTable";
import { Swatch } from "@/components/kit";

import { useResult } from "./context";
import { formatLabel, formatRows, type Point, type Prediction, rowsOf } from "./predictions";

/** The first columns of a table with a line for each point: what it is, and its label if named. */
export function pointColumns(label?: string | null): Column<Point>[] {
  const named: Column<Point>[] = [
    field("Sample", "sample"),
    { header: "Table rows", value: (point) => formatRows(rowsOf(point)), order: "row" },
  ];
  const render = (point: Point) => point.true !== null && <ClassName name={point.true} />;
  return label
    ? [...named, { header: label, value: (point) => point.true, render, order: "true" }]
    : named;
}

/** Classes with their colours. The server sorts by the same field. */
export function classColumn<Field extends string>(header: string, key: Field) {
  type Row = Record<Field, Point["true"]>;
  const render = (row: Row) => <ClassName name={row[key]} />;
  return { ...field(header, key), render };
}

/** A class with the colour that it has in the plots. */
export function ClassName({ name }: { name: Prediction["true"] }) {
  const style = useResult().styles.get(name === null ? "" : String(name));
  return (
    <>
      <Swatch color={style?.color} />
      {formatLabel(name)}
    </>
  );
}
