import { type ReactNode, useState } from "react";

import { Segments } from "@/components/inputs";
import { DescribedPlot } from "@/components/plot/DescribedPlot";

import { Updating } from "./Updating";
import { useView, type ViewProps } from "./useView";

const EVERY_ROW = "Every row";
const MEANS = "Class means";

export function CurvesView(props: ViewProps) {
  const [show, setShow] = useState(EVERY_ROW);
  const toggle = (
    <Segments label="Show" data={[EVERY_ROW, MEANS]} value={show} onChange={setShow} />
  );
  const shared = { ...props, means: show === MEANS, height: props.recipe.length > 0 ? 270 : 480 };
  return (
    <>
      <CurvesPanel {...shared} recipe={[]} toggle={toggle} />
      {props.recipe.length > 0 && <CurvesPanel {...shared} />}
    </>
  );
}

interface PanelProps extends ViewProps {
  means: boolean;
  height: number;
  toggle?: ReactNode;
}

function CurvesPanel({ experiment, request, recipe, means, height, toggle }: PanelProps) {
  const query = useView("curves/figure", experiment, { ...request, preprocessing: recipe });
  return (
    <Updating query={query}>
      {(data) => (
        <DescribedPlot
          description={(means && data.means) || data.figure}
          height={height}
          controls={data.means && toggle}
        />
      )}
    </Updating>
  );
}
