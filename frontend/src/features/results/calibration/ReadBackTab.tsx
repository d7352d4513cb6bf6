import { Button, Group, NativeSelect, Text } from "@mantine/core";
import { useState } from "react";

import { type Column, DataTable, field } from "@/components/DataTable";
import { DropZone } from "@/components/DropZone";
import { TextField } from "@/components/inputs";
import { Form, Hint } from "@/components/kit";
import { Section } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { api, multipart, type Schemas, unwrap } from "@/lib/client";
import { formatNumber } from "@/lib/format";
import { useShownAction } from "@/lib/useAction";

type ReadBack = Schemas["ReadBack"];

const ADDRESS = "/api/analyses/{analysis_id}/read-back";

export function ReadBackTable({ rows, alpha }: { rows: ReadBack[]; alpha: number }) {
  const level = `${Number((100 * (1 - alpha)).toFixed(2))}%`;
  const all: Column<ReadBack>[] = [
    field("Sample", "sample"),
    field("Analyte", "analyte"),
    { header: "Signal", value: (each) => each.signal, format: (value) => formatNumber(value, 4) },
    field("Concentration", "concentration"),
    field(`${level} from`, "low"),
    field(`${level} to`, "high"),
    field(
      "Extrapolated",
      "extrapolated",
      "Outside the standards, where nothing shows that the curve holds.",
    ),
    { header: "Remark", value: (each) => (each.remark === "" ? null : each.remark) },
  ];
  const columns = all.filter(({ value }) => rows.some((row) => value?.(row) != null));
  return <DataTable label="Unknowns" columns={columns} rows={rows} />;
}

export function ReadBackTab() {
  const { analysis, result } = useResult();
  const [typed, setTyped] = useState("");
  const [analyte, setAnalyte] = useState("");
  const params = { path: { analysis_id: analysis.id } };
  const read = useShownAction({
    mutationFn: (given: { signals: number[] } | { file: File[] }) =>
      unwrap(
        "file" in given
          ? api.POST(`${ADDRESS}/files`, { params, ...multipart(given) })
          : api.POST(ADDRESS, { params, body: { ...given, analyte: analyte || null } }),
      ),
  });
  if (result.kind !== "curve") return null;
  // A comma is not taken between digits: it could mark decimals, thousands or the next signal.
  const words = typed.split(/,?\s+|;/).filter(Boolean);
  const unclear = words.find((word) => !Number.isFinite(Number(word)));
  const isProcessed = result.request.preprocessing.length > 0;
  return (
    <>
      <Form onSubmit={() => read.mutate({ signals: words.map(Number) })}>
        <Group align="start">
          <TextField
            flex={1}
            label="Signals"
            description={`${result.curve.signal_name}${isProcessed ? ", after preprocessing" : ""}: one for each sample, with spaces between.`}
            inputWrapperOrder={["label", "input", "error", "description"]}
            value={typed}
            error={unclear && `“${unclear}” is not a number. Write decimals with a point.`}
            onChange={setTyped}
          />
          {result.curves.length > 1 && (
            <NativeSelect
              label="Analyte"
              data={[
                { value: "", label: "Every analyte" },
                ...result.curves.map((each) => each.analyte ?? ""),
              ]}
              value={analyte}
              onChange={({ target }) => setAnalyte(target.value)}
            />
          )}
          <Button
            type="submit"
            mt={22}
            disabled={words.length === 0 || Boolean(unclear)}
            loading={read.isPending}
          >
            Read back
          </Button>
        </Group>
      </Form>
      {read.error && (
        <Text role="alert" c="red">
          {read.error.message}
        </Text>
      )}
      {read.data && (
        <Section title="Concentrations">
          <ReadBackTable rows={read.data} alpha={result.curve.alpha} />
          <Hint>
            These are not stored. For the report, add them to the table with no concentration.
          </Hint>
        </Section>
      )}
      <DropZone
        title="Or drop files of new samples here"
        hint="They need the features of the curve, by the same names."
        onFiles={(file) => read.mutate({ file })}
      />
    </>
  );
}
