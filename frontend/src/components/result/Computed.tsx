import { Paper, Stack } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { PlainButton } from "@/components/kit";
import { ErrorMessage, Loaded, Loading } from "@/components/States";
import { formatPercent } from "@/lib/format";
import type { Work } from "@/lib/work";

import { useRerun, useResult } from "./context";

interface Props<T> {
  query: UseQueryResult<Work & { error: string | null; result: T | null }>;
  /** What is going on, such as "Predicting". */
  label: string;
  /** Of what will stand here, so that the page does not jump. */
  height?: number;
  /** Stay in reach until the result is there. */
  controls?: ReactNode;
  children: (result: T) => ReactNode;
}

/** The result of work on the final model, and its progress or failure until there is one. */
export function Computed<T>({ query, label, height, controls, children }: Props<T>) {
  const { analysis, experiment } = useResult();
  const rerun = useRerun(analysis);
  if (query.data?.result) return children(query.data.result);
  return (
    <Paper withBorder p="md" mih={height} aria-busy={!query.data?.error && !query.error}>
      {controls}
      <Loaded query={query} label={label}>
        {({ status, error, progress }) =>
          error ? (
            <Stack mt="xs">
              <ErrorMessage error={error} />
              {experiment.can_edit && (
                <PlainButton mr="auto" loading={rerun.isPending} onClick={() => rerun.mutate({})}>
                  Run the analysis again
                </PlainButton>
              )}
            </Stack>
          ) : status === "queued" ? (
            <Loading label="Waiting for a free worker" />
          ) : (
            <Loading label={progress > 0 ? `${label}, ${formatPercent(progress)}` : label} />
          )
        }
      </Loaded>
    </Paper>
  );
}
