import { SegmentedControl } from "@mantine/core";
import { useMemo, useState } from "react";

import { Plot } from "@/components/plot/Plot";
import { Computed } from "@/components/result/Computed";
import { featureFigure } from "@/components/result/plots/featureFigure";
import { formatRows, type Point, rowsOf } from "@/components/result/predictions";
import { useContributions } from "@/components/result/queries";
import { useFeatures } from "@/components/result/useFeatures";
import type { Schemas } from "@/lib/client";
import { formatNumber } from "@/lib/format";

interface Props {
  point: Point & { t2: number; q: number };
  limits: Schemas["Limits"];
}

const NAMES = { t2: "T²", q: "Q" };

export function Contributions(props: Props) {
  const row = rowsOf(props.point)[0] ?? 0;
  return (
    <Computed query={useContributions(row)} label="Computing contributions">
      {(contributions) => <ContributionPlot key={row} {...props} contributions={contributions} />}
    </Computed>
  );
}

function ContributionPlot(props: Props & { contributions: Schemas["Contributions"] }) {
  const { point, limits, contributions } = props;
  const features = useFeatures();
  const [statistic, setStatistic] = useState<keyof typeof NAMES>(
    point.q / (limits.q ?? Infinity) > point.t2 / limits.t2 ? "q" : "t2",
  );
  const [name, values] = [NAMES[statistic], contributions[statistic]];
  const figure = useMemo(
    () => featureFigure(features, [{ name, values }], `Contribution to ${name}`),
    [features, name, values],
  );
  const largest = Math.max(...values);
  const rows = rowsOf(point);
  return (
    <Plot
      {...figure}
      title={`Contributions of ${point.sample}`}
      height={420}
      caption={`${rows.length > 1 ? "Rows" : "Row"} ${formatRows(rows)}. The contributions add up to its ${name} of ${formatNumber(point[statistic])}; the largest, ${formatNumber(largest)}, is that of ${features.names[values.indexOf(largest)]}. A single spike points to a bad cell or sensor, a broad shape to a different sample.`}
      controls={
        limits.q !== null && (
          <SegmentedControl
            size="xs"
            aria-label="Contributions to"
            value={statistic}
            onChange={setStatistic}
            data={[
              { value: "t2", label: NAMES.t2 },
              { value: "q", label: NAMES.q },
            ]}
          />
        )
      }
    />
  );
}
