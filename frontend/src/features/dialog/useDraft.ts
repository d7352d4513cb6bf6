import { useLocation } from "react-router";

import { type Analysis, requestToRepeat } from "@/lib/analysis";
import type { Experiment } from "@/lib/experiment";
import { useKept } from "@/lib/kept";

import { settingsAt } from "./address";
import { asChosen, type Draft, onTable, withChanges, withChoice } from "./draft";

/** The rows in the request itself, all, those ticked in the table, or a saved selection's. */
export type RowSource = "own" | "all" | "ticked" | { selection: string };

/** Everything that the dialog holds. */
export interface Choices {
  request: Draft;
  rows: RowSource;
  /** The table that the request's columns and row numbers are of. */
  revision_id: string;
  /** Empty for the automatic name. */
  name: string;
  /** What the last change of label or table took back. */
  lapsed?: { message: string; exclusions?: Draft["exclusions"] };
}

/**
 * The one owner of the dialog's choices. They start from the defaults or from an `earlier`
 * analysis, under whatever the address names.
 *
 * Edits are kept until they are run or discarded. A plain new analysis resumes them. A dialog that
 * was opened for particular settings shows those, and only offers the edits of another visit.
 */
export function useDraft(experiment: Experiment, earlier?: Analysis) {
  const location = useLocation();
  // Every page that is loaded afresh has the same key.
  const visit = location.key + location.search + location.hash;
  const handedOver = settingsAt(location, earlier);
  const { kept, keep, forget } = useKept<Choices & { visit: string }>(
    `dialog ${earlier?.id ?? experiment.id}`,
  );
  const start = earlier ? requestToRepeat(earlier) : { label_column: experiment.suggested_label };
  const initial: Choices = {
    request: withChanges(asChosen(start), asChosen(handedOver ?? {})),
    rows: earlier || handedOver?.rows ? "own" : "ticked",
    revision_id: earlier?.revision_id ?? experiment.revision_id,
    name: earlier?.given_name ?? "",
    ...(handedOver === null && {
      lapsed: { message: "The settings that this address names were not found." },
    }),
  };
  const resumed = kept && (kept.visit === visit || !(earlier ?? handedOver)) ? kept : undefined;

  function moved(from: Choices): Choices {
    // Ticks and saved selections follow their rows, so only the request's own can be lost.
    const inUse = from.rows === "own" ? from.request : { ...from.request, rows: null };
    const { request, lost } = onTable(inUse, experiment);
    const message = `The table has changed, so this was taken back: ${lost.join(", ")}.`;
    return {
      ...from,
      request,
      rows: from.rows === "own" ? "all" : from.rows,
      revision_id: experiment.revision_id,
      lapsed: lost.length > 0 ? { message } : undefined,
    };
  }
  const held = resumed ?? initial;
  // Row numbers belong to a revision, so a copy stays on its table unless the user moves it.
  const isPlaced = [experiment.revision_id, earlier?.revision_id].includes(held.revision_id);
  const choices = isPlaced ? held : moved(held);
  const update = (changes: Partial<Choices>) => keep({ ...choices, ...changes, visit });

  return {
    choices,
    isEdited: resumed !== undefined,
    isUnchanged: !resumed && !handedOver,
    update,
    change: (changes: Draft) =>
      update(withChoice(choices.request, changes, choices.lapsed?.exclusions)),
    moveToCurrentTable: () => update(moved(choices)),
    resume: kept && !resumed ? () => update(kept) : undefined,
    forget,
  };
}

export type DraftOwner = ReturnType<typeof useDraft>;
