import type { Analysis } from "@/lib/analysis";

import type { Draft } from "./draft";

/** What turns a search's request into that of its candidate. */
export function candidateChanges({ result }: Analysis, rank: number): Draft | null {
  const candidates = result?.search?.candidates ?? [];
  const candidate = candidates[rank - 1];
  if (!candidate) return null;
  const { method, preprocessing, scaling, params } = candidate;
  return { method, preprocessing, scaling, params, search: null, picked_from: candidates.length };
}
