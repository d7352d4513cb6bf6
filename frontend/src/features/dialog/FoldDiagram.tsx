import { Box } from "@mantine/core";
import { memo } from "react";

import { Hint } from "@/components/kit";
import { ACCENT, type ClassStyles } from "@/components/plot/palette";
import type { Schemas } from "@/lib/client";
import { compareText, count } from "@/lib/format";

type Sample = Schemas["SampleFolds"];

const WIDTH = 400;
const LEFT = 52;
const MAX_HEIGHT = 150;
const HELD_OUT_HEIGHT = 12;

function testFolds(sample: Sample): number[] {
  return [...new Set(sample.folds.filter((fold) => fold !== null))].sort((a, b) => a - b);
}

interface Props {
  samples: Sample[];
  nFolds: number;
  nSamples: number;
  styles: ClassStyles;
}

/** A line per fold and a column per sample, marked where the sample is tested. */
export const FoldDiagram = memo(function FoldDiagram({ samples, nFolds, nSamples, styles }: Props) {
  const columns = samples
    .map((sample) => ({ ...sample, tested: testFolds(sample) }))
    .sort(
      (a, b) =>
        Number(a.held_out) - Number(b.held_out) ||
        (a.tested[0] ?? -1) - (b.tested[0] ?? -1) ||
        compareText(a.label ?? "", b.label ?? ""),
    );
  const step = (WIDTH - LEFT) / columns.length;
  const line = Math.min(14, MAX_HEIGHT / nFolds);
  const gap = (size: number) => (size > 4 ? 1 : 0);
  const foldsHeight = line * nFolds;
  const holdsOut = samples.some((sample) => sample.held_out);
  const height = foldsHeight + (holdsOut ? HELD_OUT_HEIGHT + 4 : 0);
  const split = columns.filter(({ tested }) => tested.length > 1).length;
  const folds = Array.from({ length: nFolds }, (_, fold) => fold);
  const named = line >= 12 ? folds : [0, nFolds - 1];
  const text = {
    x: 0,
    fontSize: 10,
    fill: "var(--mantine-color-dimmed)",
    dominantBaseline: "central",
  } as const;

  return (
    <Box component="figure" m={0}>
      <svg
        role="img"
        aria-label={`${count(samples.length, "sample")} in ${count(nFolds, "fold")}, ${split} split between folds`}
        viewBox={`0 -4 ${WIDTH} ${height + 8}`}
        display="block"
      >
        {folds.map((fold) => (
          <rect
            key={fold}
            x={LEFT}
            y={fold * line}
            width={WIDTH - LEFT}
            height={line - gap(line)}
            fill="var(--app-border)"
            opacity={0.55}
          />
        ))}
        {named.map((fold) => (
          <text key={fold} {...text} y={(fold + 0.5) * line}>
            Fold {fold + 1}
          </text>
        ))}
        {holdsOut && (
          <text {...text} y={height - HELD_OUT_HEIGHT / 2}>
            Hold-out
          </text>
        )}
        {columns.map(({ sample, label, held_out, tested }, index) => {
          const cell = { x: LEFT + index * step, width: step - gap(step) };
          const place = held_out
            ? "held out"
            : tested.length > 0
              ? `fold ${tested.map((fold) => fold + 1).join(", ")}`
              : "never tested";
          return (
            <g key={sample} fill={styles.get(label ?? "")?.color ?? ACCENT}>
              <title>{`${sample}${label ? ` (${label})` : ""}: ${place}`}</title>
              <rect {...cell} height={height} fill="transparent" />
              {tested.map((fold) => (
                <rect
                  key={fold}
                  {...cell}
                  y={fold * line}
                  height={Math.max(1.5, line - gap(line))}
                />
              ))}
              {held_out && <rect {...cell} y={height - HELD_OUT_HEIGHT} height={HELD_OUT_HEIGHT} />}
            </g>
          );
        })}
      </svg>
      <Hint component="figcaption" mt={4}>
        Each column is a sample, marked in the fold that tests it
        {samples.length < nSamples && ` (the first ${samples.length} are shown)`}.{" "}
        {split > 0
          ? `${count(split, "sample has", "samples have")} replicates in several folds.`
          : samples.some((sample) => sample.folds.length > 1) && "Replicates stay together."}
      </Hint>
    </Box>
  );
});
