import { type ReactNode, useState } from "react";

import { type Chosen, Controls } from "@/components/plot/Control";
import { DescribedPlot } from "@/components/plot/DescribedPlot";

import { Computed } from "./Computed";
import { type FigureOptions, useFigure } from "./queries";
import { useSelection } from "./selection";

interface Props {
  name: string;
  /** What the page settles. The figure offers its other options itself. */
  options?: FigureOptions;
  /** Stand before those of the figure. */
  controls?: ReactNode;
  /** Stand after them. */
  actions?: ReactNode;
  height?: number;
}

/** One of the figures that the server describes for this analysis. */
export function ResultFigure({ name, options = {}, controls, actions, height = 380 }: Props) {
  const [chosen, setChosen] = useState<Chosen>({});
  const query = useFigure(name, { ...chosen, ...options });
  const selection = useSelection();
  const label = options.out_of_fold ? "Fitting each fold again" : "Computing";
  return (
    <Computed query={query} label={label} height={height + 110} controls={controls}>
      {(description) => {
        const own = description.controls.filter(({ option }) => !(option in options));
        const lines = description.y.scale === "category" && description.y.ticks?.length;
        return (
          <DescribedPlot
            {...{ description, selection }}
            height={lines ? 130 + 70 * Math.min(lines, 6) : height}
            outdated={query.isPlaceholderData}
            controls={
              (controls || actions || own.length > 0) && (
                <>
                  {controls}
                  <Controls controls={own} chosen={chosen} onChange={setChosen} />
                  {actions}
                </>
              )
            }
          />
        );
      }}
    </Computed>
  );
}
