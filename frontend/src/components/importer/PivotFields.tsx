import { MultiSelect, Select } from "@mantine/core";
import { useState } from "react";

import { Hint, SmallButton } from "@/components/kit";
import { TITLES } from "@/lib/format";
import type { ImportOptions } from "@/lib/roles";

import type { Preview } from "./usePreview";

interface Props {
  preview: Preview;
  onChange: (changes: ImportOptions) => void;
}

/** Which columns of a long table name the sample and the feature, and which hold the values. */
export function PivotFields({ preview, onChange }: Props) {
  const { layout } = preview;
  const described = preview.columns.filter(
    ({ role, generated }) => !generated && !(layout.pivot && role === "feature"),
  );
  const inFile = new Set([
    ...described.map(({ name, former_name }) => former_name ?? name),
    ...(layout.pivot ? [...layout.pivot.rows, layout.pivot.feature, ...layout.pivot.values] : []),
  ]);
  const [pivot, setPivot] = useState(layout.pivot ?? { rows: [], feature: "", values: [] });
  const { rows, feature, values } = pivot;
  const taken = [...rows, feature, ...values];
  const free = (own: string[]) =>
    [...inFile].filter((name) => own.includes(name) || !taken.includes(name));
  return (
    <>
      <Hint>For a file with a line for each sample and dye, sensor or analyte.</Hint>
      <MultiSelect
        size="xs"
        label={TITLES["pivot.rows"]}
        data={free(rows)}
        value={rows}
        onChange={(rows) => setPivot({ ...pivot, rows })}
      />
      <Select
        size="xs"
        label={TITLES["pivot.feature"]}
        data={free([feature])}
        value={feature || null}
        onChange={(feature) => setPivot({ ...pivot, feature: feature ?? "" })}
      />
      <MultiSelect
        size="xs"
        label={TITLES["pivot.values"]}
        data={free(values)}
        value={values}
        onChange={(values) => setPivot({ ...pivot, values })}
      />
      <SmallButton
        disabled={!feature || rows.length === 0 || values.length === 0}
        onClick={() => onChange({ orientation: "long", pivot })}
      >
        Pivot
      </SmallButton>
    </>
  );
}
