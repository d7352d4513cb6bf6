import { Stack } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Loaded } from "@/components/States";

/** A view's content, dimmed while it shows the answer to an earlier request. */
export function Updating<T>(props: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  const { isPlaceholderData } = props.query;
  return (
    <Stack gap="sm" aria-busy={isPlaceholderData} opacity={isPlaceholderData ? 0.5 : 1}>
      <Loaded {...props} />
    </Stack>
  );
}
