import { useState } from "react";

import { LinkButton } from "@/components/kit";
import { Section } from "@/components/Page";
import { HeatMaps } from "@/components/plates/HeatMaps";
import { LeftOutList } from "@/components/plates/LeftOutWells";
import { describePlates } from "@/components/plates/maps";
import { Formula } from "@/components/plates/SignalFields";
import { Empty, Loaded } from "@/components/States";
import { api, useLasting } from "@/lib/client";
import { useExperimentContext } from "@/lib/experiment";

/** The plates behind the stored table, also for those who may not change it. */
export function PlatesTab() {
  const { experiment } = useExperimentContext();
  const [chosen, setChosen] = useState(0);
  const params = { path: { experiment_id: experiment.id } };
  const query = useLasting(["plates", experiment.revision_id], () =>
    api.GET("/api/experiments/{experiment_id}/plates", { params }),
  );
  const edit = experiment.can_edit && (
    <LinkButton to="../settings">
      {query.data?.photos.length
        ? "See the photographs, or change the settings"
        : "Change the map, signal or wells"}
    </LinkButton>
  );
  return (
    <Loaded query={query}>
      {(view) =>
        view ? (
          <Section title="Plates" description={describePlates(view)} actions={edit}>
            <HeatMaps
              view={view}
              leftOut={view.options.left_out}
              chosen={chosen}
              onChoose={setChosen}
            />
            <LeftOutList wells={view.options.left_out} />
            <Formula view={view} />
          </Section>
        ) : (
          <Empty title="This table was not made from plates" />
        )
      }
    </Loaded>
  );
}
