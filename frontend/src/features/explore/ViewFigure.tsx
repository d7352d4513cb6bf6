import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { DescribedPlot } from "@/components/plot/DescribedPlot";
import type { Schemas } from "@/lib/client";

import { Updating } from "./Updating";

type Answer = Schemas["ViewFigure"];

/** A view that is one figure, with its controls. */
export function ViewFigure(props: {
  query: UseQueryResult<Answer>;
  controls: (figure: Answer["figure"]) => ReactNode;
}) {
  return (
    <Updating query={props.query}>
      {(data) => <DescribedPlot description={data.figure} controls={props.controls(data.figure)} />}
    </Updating>
  );
}
