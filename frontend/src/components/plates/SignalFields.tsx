import { Paper, Select } from "@mantine/core";
import { SimpleGrid, TagsInput, Text } from "@mantine/core";
import { useState } from "react";

import { Choice, ManyOf, NumberField, SettledField, Tick } from "@/components/inputs";
import { Hint, SmallButton } from "@/components/kit";
import { readNumber, splitNumbers } from "@/lib/numbers";
import { listing, TITLES } from "@/lib/format";

import { paintedVariables, type Plates } from "./maps";
import type { PlateProps } from "./PlatesEditor";

type Settled = Plates["options"];

const SIGNALS: Record<Settled["signal"], string> = {
  raw: "The reading itself, I",
  difference: "Difference, I − I₀",
  ratio: "Ratio, I / I₀",
  relative: "Relative change, (I − I₀) / I₀",
  absorbance: "Absorbance, −log₁₀(I / I₀)",
};
const REFERENCES: Record<NonNullable<Settled["reference"]>, string> = {
  blank: "The same sensor's blank on that plate",
  time_zero: "The same well's first reading",
};
const COMBINED: Record<Settled["combine"], string> = {
  none: "Keep each as a row",
  mean: "Take their mean",
  median: "Take their median",
};
const TAKEN: Record<Settled["kinetics"]["take"], string> = {
  times: "Readings at chosen times",
  end: "The end point",
  initial_slope: "The initial slope",
  max_slope: "The greatest slope",
  area: "The area under the curve",
};

/** How readings become the numbers of the table. */
export function SignalFields(props: PlateProps) {
  const { view, options, onChange } = props;
  const { reads, background, signal, reference, combine, series } = { ...view.options, ...options };
  const isTimed = view.reads.some(({ times }) => times);
  const mayBeSeries = Boolean(view.options.series?.length) || options.series?.length === 0;
  const isMapped = view.maps.length > 0;
  return (
    <>
      {view.reads.length > 1 && (
        <ManyOf
          label="Reads"
          placeholder={
            reads && reads.length < view.reads.length ? undefined : `All ${view.reads.length}`
          }
          data={view.reads.map(({ name }, index) => ({ value: `${index}`, label: name }))}
          value={reads && reads.length < view.reads.length ? reads.map(String) : []}
          onChange={(chosen) =>
            onChange({ reads: chosen.length ? chosen.map(Number).sort((a, b) => a - b) : null })
          }
        />
      )}
      {(view.sensors.length > 0 || background) && (
        <Select
          size="xs"
          label="Background"
          description="A sensor whose reading is subtracted first."
          placeholder="None"
          searchable
          clearable
          clearButtonProps={{ "aria-label": "No background" }}
          data={[...new Set([...view.sensors, ...(background ? [background] : [])])]}
          value={background}
          onChange={(background) => onChange({ background })}
        />
      )}
      <Choice
        label="Signal"
        data={SIGNALS}
        value={signal}
        onChange={(signal) => onChange({ signal })}
      />
      {signal !== "raw" && (isTimed || reference === "time_zero") && (
        <Choice
          label="I₀ is"
          data={REFERENCES}
          value={reference ?? view.options.reference ?? "blank"}
          onChange={(reference) => onChange({ reference })}
        />
      )}
      {isMapped && (
        <Choice
          label="Replicate wells"
          data={COMBINED}
          value={combine}
          onChange={(combine) => onChange({ combine })}
        />
      )}
      {isTimed && <KineticsFields {...props} />}
      {mayBeSeries && (
        <Tick
          label="Files named before and after, or by a time, are one plate read again"
          checked={series?.length !== 0}
          onChange={(checked) => onChange({ series: checked ? null : [] })}
        />
      )}
      <Formula view={view} />
    </>
  );
}

/** A model's own formula. It can be changed, for an instrument that orders its reads otherwise. */
export function TrainedSignal(props: PlateProps) {
  const [changing, setChanging] = useState(false);
  const { view, options, onChange } = props;
  const namesSamples = view.maps
    .flatMap(paintedVariables)
    .some((name) => name !== "sensor" && name !== "role");
  // What is cleared falls back on the model's setting, which the view then gives.
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));
  return (
    <>
      {namesSamples && (
        <Tick
          label="The map's sample names and labels are true of these plates"
          description="Otherwise it says only where the samples lie."
          checked={!(options.places_only ?? view.options.places_only)}
          onChange={(checked) => onChange({ places_only: !checked })}
        />
      )}
      <Hint>The model's verdicts hold only for the signal that it was trained on.</Hint>
      {changing ? <SignalFields {...props} options={given} /> : <Formula view={view} />}
      {!changing && (
        <SmallButton onClick={() => setChanging(true)}>Read these plates differently</SmallButton>
      )}
    </>
  );
}

export function Formula({ view: { formula, worked } }: { view: Plates }) {
  if (!formula) return null;
  return (
    <Paper
      role="note"
      aria-label="Formula"
      p="xs"
      bg="var(--app-canvas)"
      style={{ overflowWrap: "anywhere" }}
    >
      <Text size="xs">{formula}</Text>
      {worked && (
        <>
          <Hint mt={6}>
            For example {worked.feature} on {worked.plate} ({listing(worked.wells, 4)}):
          </Hint>
          <Text size="xs" fw={600}>
            {worked.text}
          </Text>
        </>
      )}
    </Paper>
  );
}

function KineticsFields({ view, options, onChange }: PlateProps) {
  const kinetics = { ...view.options.kinetics, ...options.kinetics };
  const { take, times, window } = kinetics;
  const change = (changes: Partial<typeof kinetics>) =>
    onChange({ kinetics: { ...kinetics, ...changes } });
  const [refused, setRefused] = useState<string>();
  const read = view.reads.find((each) => each.times);
  const offered = [...new Set(read?.times?.map((time) => `${Number(time.toPrecision(6))}`))];

  function setTimes(tags: string[]) {
    const texts = tags.flatMap((tag) => splitNumbers(tag));
    setRefused(texts.find((text) => !Number.isFinite(readNumber(text))));
    const numbers = [...new Set(texts.map(readNumber).filter(Number.isFinite))];
    change({ times: numbers.length ? numbers.sort((a, b) => a - b) : null });
  }

  return (
    <>
      <Choice
        label="From each well's curve"
        data={TAKEN}
        value={take}
        onChange={(take) => change({ take })}
      />
      {take === "times" && (
        <TagsInput
          size="xs"
          label={`Times${read?.time_unit ? ` (${read.time_unit})` : ""}`}
          description={`From ${offered[0]} to ${offered.at(-1)}. One between two readings is interpolated.`}
          placeholder={times ? undefined : "All"}
          error={refused && `“${refused}” is not a number.`}
          splitChars={[" ", ";"]}
          limit={100}
          data={offered}
          value={times?.map(String) ?? []}
          onChange={setTimes}
        />
      )}
      {take.endsWith("slope") && (
        <NumberField
          key={window}
          size="xs"
          label={TITLES["kinetics.window"]}
          description="A line is fitted to this many in a row."
          min={2}
          max={1000}
          whole
          hideControls
          defaultValue={window}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
          onBlur={({ target }) => {
            const typed = Math.min(Math.max(Number(target.value), 2), 1000);
            if (target.value && typed !== window) change({ window: typed });
          }}
        />
      )}
    </>
  );
}

/** A column for each part of the plates' names. */
export function NameLabelFields({ view, options, onChange }: PlateProps) {
  const labels = options.name_labels ?? view.options.name_labels ?? [];
  const rename = (part: number, label: string) =>
    onChange({
      name_labels: view.name_parts.map((_, n) => (n === part ? label : (labels[n] ?? ""))),
    });
  return (
    <>
      <Hint>Name a part of the file names to make it a column, such as the analyte.</Hint>
      <SimpleGrid cols={Math.min(view.name_parts.length, 3)} spacing={6}>
        {view.name_parts.map((part, n) => (
          <SettledField
            key={`${n} ${labels[n]}`}
            label={`“${part}”`}
            aria-label={`Column for the part ${part}`}
            styles={{ label: { overflowWrap: "anywhere" } }}
            placeholder="Not used"
            maxLength={200}
            value={labels[n] ?? ""}
            onChange={(label) => rename(n, label)}
          />
        ))}
      </SimpleGrid>
    </>
  );
}
