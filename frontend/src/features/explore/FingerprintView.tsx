import { useState } from "react";

import { Control } from "@/components/plot/Control";
import { Empty } from "@/components/States";
import { api } from "@/lib/client";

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
  const [chosen, setChosen] = useState<Record<string, string | string[]>>({});
  const body = { ...request, preprocessing: recipe, options: chosen };
  const query = useView("fingerprint", experiment, body, (call) =>
    api.POST("/api/experiments/{experiment_id}/explore/fingerprint", call),
  );
  return (
    <ViewFigure
      query={query}
      controls={({ controls }) =>
        controls.map(({ option, ...control }) => (
          <Control
            key={option}
            control={{ option, ...control, chosen: [chosen[option] ?? control.chosen].flat() }}
            onChange={(values) =>
              setChosen({
                ...chosen,
                [option]: control.kind === "several" ? values : values.join(),
              })
            }
          />
        ))
      }
    />
  );
}
