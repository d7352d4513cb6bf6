import type { Location } from "react-router";

import type { Analysis } from "@/lib/analysis";

import { candidateChanges } from "./candidate";
import { asDraft } from "./draft";

/**
 * The settings that the dialog's address names: a search's `?candidate=` by its rank, or those of
 * `withSettings`. Null if they cannot be found, as in an address that was cut short.
 */
export function settingsAt({ search, hash }: Location, earlier?: Analysis) {
  const rank = new URLSearchParams(search).get("candidate");
  if (rank) return earlier ? candidateChanges(earlier, Number(rank)) : null;
  const text = new URLSearchParams(hash.slice(1)).get("settings");
  try {
    return text ? asDraft(JSON.parse(text)) : undefined;
  } catch {
    return null;
  }
}
