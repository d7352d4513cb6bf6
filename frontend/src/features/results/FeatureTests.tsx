import { Group } from "@mantine/core";
import { useDeferredValue, useMemo, useRef, useState } from "react";
import { useSearchParams } from "react-router";

import { type Column, DataTable, field, wholeField } from "@/components/DataTable";
import { SearchField, Tick } from "@/components/inputs";
import { Hint, TextButton } from "@/components/kit";
import { Pair, Section } from "@/components/Page";
import { useResult } from "@/components/result/context";
import { ResultFigure } from "@/components/result/ResultFigure";
import type { Schemas } from "@/lib/client";

type Statistics = Schemas["Statistics"];
type Test = Schemas["FeatureTest"];

/** The same function at each render, or the table would sort itself again. */
const nameOf = ({ name }: Test) => name;

function figureColumns({ design, classes, features, effect_name }: Statistics): Column<Test>[] {
  const pair =
    design === "two_classes"
      ? `${classes[1]} against ${classes[0]}`
      : "The highest class against the lowest";
  const all: Column<Test>[] = [
    wholeField("n", "n", "Samples, not replicates."),
    field("p", "p_value", "Uncorrected for the number of features."),
    field("q", "q_value", "The false discovery rate if you draw the line here."),
    field(effect_name, "effect_size", "The size of the effect."),
    field("Slope", "slope", "Per unit of the label."),
    field("Difference", "difference", `${pair}.`),
    field("Fold change", "fold_change", `${pair}. None beside negative values.`),
    field("AUC", "auc", `${pair}: 0.5 is chance, 0 or 1 a full separation.`),
    field("Highest in", "higher"),
    { header: "Lowest in", value: (t) => (design === "two_classes" ? null : t.lower) },
  ];
  return all.filter(({ value }) => features.some((test) => value?.(test) != null));
}

/** The volcano plot, the samples behind one feature, and the table that picks it. */
export function FeatureTests({ statistics }: { statistics: Statistics }) {
  const { features, false_discovery_rate: rate } = statistics;
  const isSpectral = useResult().result.model.positions !== null;
  const [address, setAddress] = useSearchParams();
  const [typed, setTyped] = useState("");
  const [onlyFound, setOnlyFound] = useState(false);
  const plots = useRef<HTMLDivElement>(null);
  const wanted = useDeferredValue(typed.trim().toLowerCase());
  const ranked = useMemo(
    () => features.toSorted((a, b) => (a.p_value ?? 2) - (b.p_value ?? 2)),
    [features],
  );
  const rows = useMemo(
    () =>
      ranked.filter(
        ({ name, q_value }) =>
          name.toLowerCase().includes(wanted) && (!onlyFound || (q_value ?? 1) <= rate),
      ),
    [ranked, wanted, onlyFound, rate],
  );
  const figures = useMemo(() => figureColumns(statistics), [statistics]);
  const feature = (ranked.find(({ name }) => name === address.get("feature")) ?? ranked[0])?.name;

  function show(name: string) {
    setAddress({ feature: name }, { replace: true, preventScrollReset: true });
    plots.current?.scrollIntoView({ block: "nearest" });
  }
  const named: Column<Test> = {
    header: "Feature",
    value: nameOf,
    render: ({ name }) => (
      <TextButton
        inherit
        ta="left"
        style={{ overflowWrap: "anywhere" }}
        fw={name === feature ? 700 : undefined}
        aria-pressed={name === feature}
        onClick={() => show(name)}
      >
        {name}
      </TextButton>
    ),
  };
  return (
    <>
      <div ref={plots}>
        <Pair>
          {statistics.n_tested > 0 && <ResultFigure name="volcano" />}
          <ResultFigure name="feature" options={{ feature }} />
        </Pair>
      </div>
      <Section title="Every feature">
        <Group gap="md">
          <SearchField
            aria-label="Find a feature"
            placeholder="Find a feature"
            value={typed}
            onChange={setTyped}
          />
          <Tick label={`Only q ≤ ${rate}`} checked={onlyFound} onChange={setOnlyFound} />
          <Hint>Click a name to see its samples. q is p corrected for testing many features.</Hint>
        </Group>
        <DataTable
          label="Feature statistics"
          columns={[named, ...figures]}
          rows={rows}
          empty="No feature matches."
        />
      </Section>
      {isSpectral && statistics.n_tested > 0 && <ResultFigure name="significance" />}
    </>
  );
}
