import { Stack } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { DescribedPlot } from "@/components/plot/DescribedPlot";
import { Loaded } from "@/components/States";
import type { Schemas } from "@/lib/client";

/** A view's content, dimmed while it shows the answer to an earlier request. */
export function Updating<T>(props: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  const { isPlaceholderData } = props.query;
  return (
    <Stack gap="sm" aria-busy={isPlaceholderData} opacity={isPlaceholderData ? 0.5 : 1}>
      <Loaded {...props} />
    </Stack>
  );
}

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
