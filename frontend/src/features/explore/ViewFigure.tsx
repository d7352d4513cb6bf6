import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";

import { DescribedPlot } from "@/components/plot/DescribedPlot";
import type { Schemas } from "@/lib/client";

import { Updating } from "./Updating";
import { useProvenance } from "./useView";

type Answer = Schemas["ViewFigure"];

/** A view that the server describes as a figure. */
export function ViewFigure(props: {
  query: UseQueryResult<Answer>;
  controls: (figure: Answer["figure"]) => ReactNode;
}) {
  return (
    <Updating query={props.query}>
      {(data) => <Drawn data={data} controls={props.controls(data.figure)} />}
    </Updating>
  );
}

function Drawn({ data, controls }: { data: Answer; controls: ReactNode }) {
  const provenance = useProvenance(data);
  const description = useMemo(
    () => ({ ...data.figure, caption: `${provenance} ${data.figure.caption}` }),
    [data, provenance],
  );
  return <DescribedPlot {...{ description, controls }} />;
}
