import { useState } from "react";

import { type Chosen, Controls } from "@/components/plot/Control";
import { Empty } from "@/components/States";

import { ViewFigure } from "./Updating";
import { useView, type ViewProps } from "./useView";

export function FingerprintView(props: ViewProps) {
  const { label_column, rows } = props.request;
  if (label_column === null)
    return <Empty title="Colour by a column of classes to see their fingerprints" />;
  // Other rows or another column have other classes to choose from.
  return <Fingerprint key={JSON.stringify([label_column, rows])} {...props} />;
}

function Fingerprint({ experiment, request, recipe }: ViewProps) {
  const [chosen, setChosen] = useState<Chosen>({});
  const body = { ...request, preprocessing: recipe, options: chosen };
  const query = useView("fingerprint", experiment, body);
  return (
    <ViewFigure
      query={query}
      controls={({ controls }) => <Controls {...{ controls, chosen }} onChange={setChosen} />}
    />
  );
}
