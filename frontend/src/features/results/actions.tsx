import { Button } from "@mantine/core";
import { SlidersHorizontal } from "lucide-react";
import type { ComponentType } from "react";
import { Link } from "react-router";

import { dialogAddress } from "@/components/AnalysisMenu";
import { CompareResult } from "@/features/compare/CompareButton";
import { PublishMenu } from "@/features/publish/PublishMenu";

import { useResult } from "./context";

function ChangeAndRerun() {
  const { analysis, experiment } = useResult();
  if (!experiment.can_edit) return null;
  return (
    <Button
      component={Link}
      to={dialogAddress(analysis)}
      variant="default"
      leftSection={<SlidersHorizontal size={15} />}
    >
      Change and rerun
    </Button>
  );
}

/** The buttons beside a result's title, in order. Each reads the analysis with `useResult`. */
export const ACTIONS: ComponentType[] = [ChangeAndRerun, CompareResult, PublishMenu];
