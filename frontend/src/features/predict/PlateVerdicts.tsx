import { useMemo, useState } from "react";

import { Section } from "@/components/Page";
import { LeftOutList } from "@/components/plates/LeftOutWells";
import { colorOn, mapLook, VIRIDIS, type WellLook } from "@/components/plates/looks";
import { contentsOf, mapOf, type Plates } from "@/components/plates/maps";
import { PlateGallery } from "@/components/plates/PlateGallery";
import { ACCENT } from "@/components/plot/palette";
import { useResult } from "@/components/result/context";
import { ErrorMessage } from "@/components/States";
import { api, useLasting } from "@/lib/client";
import { listing } from "@/lib/format";

import { type Entry, type Predictions, UNLIKE, verdict } from "./verdict";

/** Paler than any class, and marked with a question mark where there is room. */
const UNLIKE_COLOR = "#ffd8a8";
const HINT = "Point at a well to read its sample and verdict.";

/** Nothing, unless the new samples came on plates. */
export function PlateVerdicts({ id, predictions }: { id: string; predictions: Predictions }) {
  const params = { path: { prediction_id: id } };
  const { data, error, refetch } = useLasting(["prediction plates", id], () =>
    api.GET("/api/predictions/{prediction_id}/plates", { params }),
  );
  if (error) return <ErrorMessage error={error} onRetry={() => void refetch()} />;
  return data && <Verdicts view={data} predictions={predictions} />;
}

function Verdicts({ view, predictions }: { view: Plates; predictions: Predictions }) {
  const { styles } = useResult();
  const [chosen, setChosen] = useState(0);
  const { plates, scale, colors } = useMemo(() => {
    const { task, samples } = predictions;
    const entries = new Map(samples.map((entry) => [entry.sample, entry]));
    const numbers = samples
      .flatMap(({ predicted, in_domain }) =>
        task === "regression" && in_domain ? [Number(predicted)] : [],
      )
      .sort((a, b) => a - b);
    const scale = numbers.length > 0 && {
      low: numbers[0]!,
      high: numbers.at(-1)!,
      colors: VIRIDIS,
    };
    const colorOf = ({ in_domain, predicted }: Entry) => {
      if (!in_domain) return UNLIKE_COLOR;
      return scale
        ? colorOn(scale, Number(predicted))
        : (styles.get(`${predicted}`)?.color ?? ACCENT);
    };
    const plates = view.plates.map((plate) => {
      const contents = contentsOf(mapOf(plate, view), plate);
      const held = contents.map(({ name }) => entries.get(plate.samples[name] ?? ""));
      const out = new Set(
        view.options.left_out.flatMap((each) => (each.plate === plate.name ? [each.well] : [])),
      );
      return {
        ...plate,
        verdicts: [...new Set(held.flatMap((entry) => (entry ? [verdict(entry, task)] : [])))],
        flag: held.some((entry) => entry && !entry.in_domain) ? UNLIKE.toLowerCase() : undefined,
        look(well: number): WellLook {
          const entry = held[well];
          const look = { ...mapLook(contents[well]!), kin: undefined };
          if (out.has(contents[well]!.name)) return { ...look, mark: "cross" };
          if (!entry) return look;
          const text = !entry.in_domain ? "?" : task === "exploration" ? "✓" : verdict(entry, task);
          return { ...look, text, color: colorOf(entry) };
        },
        describe(well: number) {
          const [entry, { name, text }] = [held[well], contents[well]!];
          if (out.has(name)) return "left out";
          return entry ? `${verdict(entry, task)} (sample ${entry.sample})` : text;
        },
      };
    });
    const named = samples.filter(({ in_domain }) => !scale || !in_domain);
    const colors = new Map(named.map((entry) => [verdict(entry, task), colorOf(entry)]));
    return { plates, scale, colors: [...colors] };
  }, [view, predictions, styles]);
  const plate = plates[chosen];
  if (!plate) return null;
  return (
    <Section
      title="Verdicts on the plate"
      description="Each well shows the verdict on the sample that it belongs to."
    >
      <PlateGallery
        {...{ plates, chosen, scale, colors }}
        onChoose={setChosen}
        remark={plate.verdicts.length > 0 && ` · ${listing(plate.verdicts, 5)}`}
        picture={{ label: `Verdicts on ${plate.name}`, hint: HINT, tallest: "440px" }}
      />
      <LeftOutList wells={view.options.left_out} />
    </Section>
  );
}
