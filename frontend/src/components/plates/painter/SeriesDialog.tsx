import { Group, NativeSelect, SegmentedControl, Text } from "@mantine/core";
import { Textarea, TextInput } from "@mantine/core";
import { useState } from "react";

import { FormDialog } from "@/components/Dialogs";
import { NumberField } from "@/components/NumberField";
import { listing } from "@/lib/format";

import { nameWells, range, type Size } from "../wells";
import { type Along, hasNumber, placesIn, type Rule, stepped } from "./series";

const ALONG: { value: Along; label: string }[] = [
  { value: "columns", label: "columns" },
  { value: "rows", label: "rows" },
  { value: "across", label: "wells, along the rows" },
  { value: "down", label: "wells, down the columns" },
];
const RULES: { value: Rule; label: string }[] = [
  { value: "add", label: "Add" },
  { value: "divide", label: "Divide by" },
  { value: "multiply", label: "Multiply by" },
];

export function SeriesDialog(props: {
  size: Size;
  wells: number[];
  /** The first value that is proposed. */
  first: string;
  onFill: (textOf: (well: number) => string) => void;
  onClose: () => void;
}) {
  const { size, wells, onFill, onClose } = props;
  const [kind, setKind] = useState("Numbers");
  const [first, setFirst] = useState(props.first);
  const [rule, setRule] = useState<Rule>("add");
  const [step, setStep] = useState<number | string>(1);
  const [list, setList] = useState("");
  const [along, setAlong] = useState<Along>("columns");
  const [each, setEach] = useState<number | string>(1);

  const names = list.split(/[\n\t]/).filter((name) => name.trim());
  const placeOf = placesIn(wells, size, along, Number(each) || 1);
  const values = range(Math.max(...wells.map(placeOf)) + 1).map((place) =>
    kind === "Numbers"
      ? stepped(first, rule, Number(step), place)
      : (names[place % names.length] ?? ""),
  );
  const ready = kind === "Numbers" ? hasNumber(first) && Boolean(Number(step)) : names.length > 0;
  const unused = kind === "Numbers" ? [] : names.slice(values.length);
  return (
    <FormDialog
      title={`Fill ${nameWells(wells, size)} with a series`}
      action="Fill"
      disabled={!ready}
      onSubmit={async () => onFill((well) => values[placeOf(well)] ?? "")}
      onClose={onClose}
    >
      <SegmentedControl
        size="xs"
        aria-label="Kind of series"
        data={["Numbers", "A list of names"]}
        value={kind}
        onChange={setKind}
      />
      {kind === "Numbers" ? (
        <Group grow align="start" gap="xs">
          <TextInput
            label="First value"
            data-autofocus
            error={!hasNumber(first) && "It needs a number, as in dye 1 or 100 µM."}
            value={first}
            onChange={({ target }) => setFirst(target.value)}
          />
          <NativeSelect
            label="Then"
            data={RULES}
            value={rule}
            onChange={({ target }) => {
              setRule(target.value as Rule);
              if (target.value !== "add" && step === 1) setStep(2);
            }}
          />
          <NumberField label="Step" value={step} onChange={setStep} hideControls />
        </Group>
      ) : (
        <Textarea
          label="Names"
          description="One to a line. A short list starts again."
          rows={6}
          value={list}
          onChange={({ target }) => setList(target.value)}
        />
      )}
      <Group grow align="end" gap="xs">
        <NumberField
          label="Each value fills"
          min={1}
          whole
          hideControls
          value={each}
          onChange={setEach}
        />
        <NativeSelect
          aria-label="Columns, rows or wells"
          data={ALONG}
          value={along}
          onChange={({ target }) => setAlong(target.value as Along)}
        />
      </Group>
      <Text role="status" c="dimmed" mih="1.5em" style={{ overflowWrap: "anywhere" }}>
        {ready && listing(values, 6)}
        {unused.length > 0 && `. No room for ${listing(unused, 3)}.`}
      </Text>
    </FormDialog>
  );
}
