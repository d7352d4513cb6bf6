import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, queryOptions, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import type { DraftRequest, TableRef } from "@/lib/analysis";
import { api, ApiError, type Problem, type Schemas, unwrap } from "@/lib/client";

export type Check = Schemas["RequestCheck"];

const TYPING_PAUSE_MS = 150;

export interface Verdict {
  /** Absent when the request is too malformed to be resolved. */
  check?: Check;
  errors: Problem[];
}

function checkQuery({ experiment_id, revision_id }: TableRef, body: DraftRequest) {
  return queryOptions({
    queryKey: ["check", experiment_id, revision_id, body],
    staleTime: 60_000,
    queryFn: () =>
      unwrap(
        api.POST("/api/experiments/{experiment_id}/analyses/check", {
          params: { path: { experiment_id }, query: { revision_id } },
          body,
        }),
      ),
  });
}

/** The server's verdict on a request, with the permutations it suggests unless some are chosen. */
export function useCheck(table: TableRef, request: DraftRequest | undefined) {
  const client = useQueryClient();

  async function judge(body: DraftRequest): Promise<Verdict & { request: DraftRequest }> {
    try {
      const check = await client.fetchQuery(checkQuery(table, body));
      if (body.n_permutations !== undefined) return { request: body, check, errors: check.errors };
      const request = { ...body, permutations_suggested: true };
      return check.suggested_permutations > 0
        ? judge({ ...request, n_permutations: check.suggested_permutations })
        : { request, check, errors: check.errors };
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 422) throw error;
      return { request: body, errors: error.problems };
    }
  }

  const text = request && JSON.stringify(request);
  const [settled] = useDebouncedValue(text, TYPING_PAUSE_MS, { leading: true });
  const query = useQuery({
    queryKey: ["verdict", table, settled],
    queryFn: () => judge(JSON.parse(settled ?? "") as DraftRequest),
    enabled: settled !== undefined,
    placeholderData: keepPreviousData,
  });
  // A malformed value must not blank the defaults of every other field.
  const [check, setCheck] = useState<Check>();
  if (query.data?.check && query.data.check !== check) setCheck(query.data.check);
  const shown: Verdict = request ? { check, errors: query.data?.errors ?? [] } : { errors: [] };
  return {
    ...shown,
    query,
    judge,
    isCurrent: settled === text && query.isSuccess && !query.isFetching,
  };
}
