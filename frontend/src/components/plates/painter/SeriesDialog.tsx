import { Group } from "@mantine/core";
import { Textarea } from "@mantine/core";
import { useState } from "react";

import { FormDialog } from "@/components/Dialogs";
import { Choice, NumberField, Segments, TextField } from "@/components/inputs";
import { Prose } from "@/components/kit";
import { listing } from "@/lib/format";
import { range } from "@/lib/ticks";

import { nameWells, type Size } from "../wells";
import { type Along, hasNumber, placesIn, type Rule, stepped } from "./series";

const ALONG: Record<Along, string> = {
  columns: "columns",
  rows: "rows",
  across: "wells, along the rows",
  down: "wells, down the columns",
};
const RULES: Record<Rule, string> = { add: "Add", divide: "Divide by", multiply: "Multiply by" };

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
  function chooseRule(next: Rule) {
    setRule(next);
    if (next !== "add" && step === 1) setStep(2);
  }

  return (
    <FormDialog
      title={`Fill ${nameWells(wells, size)} with a series`}
      action="Fill"
      disabled={!ready}
      onSubmit={async () => onFill((well) => values[placeOf(well)] ?? "")}
      onClose={onClose}
    >
      <Segments
        label="Kind of series"
        data={["Numbers", "A list of names"]}
        value={kind}
        onChange={setKind}
      />
      {kind === "Numbers" ? (
        <Group grow align="start" gap="xs">
          <TextField
            label="First value"
            data-autofocus
            error={!hasNumber(first) && "It needs a number, as in dye 1 or 100 µM."}
            value={first}
            onChange={setFirst}
          />
          <Choice size="sm" label="Then" data={RULES} value={rule} onChange={chooseRule} />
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
        <Choice
          size="sm"
          aria-label="Columns, rows or wells"
          data={ALONG}
          value={along}
          onChange={setAlong}
        />
      </Group>
      <Prose role="status" c="dimmed" mih="1.5em">
        {ready && listing(values, 6)}
        {unused.length > 0 && `. No room for ${listing(unused, 3)}.`}
      </Prose>
    </FormDialog>
  );
}
