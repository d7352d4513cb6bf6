import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { useBeforeUnload, useBlocker } from "react-router";

import { DeleteDialog } from "./Dialogs";

const unsaved = new Set<{ what: string }>();

/** While `what` names work that is neither stored nor kept, the page is not left unasked. */
export function useUnsaved(what: string | false) {
  useEffect(() => {
    if (!what) return;
    const work = { what };
    unsaved.add(work);
    return () => void unsaved.delete(work);
  }, [what]);
}

/** Asks on behalf of every `useUnsaved`, since the router takes one blocker only. */
export function LeaveGuard() {
  const client = useQueryClient();
  // Importing, saving and predicting move on by themselves, with the work stored.
  const blocker = useBlocker(() => unsaved.size > 0 && client.isMutating() === 0);
  const leaving = useRef(false);
  useBeforeUnload((event) => unsaved.size > 0 && event.preventDefault());
  if (blocker.state !== "blocked") return null;
  return (
    <DeleteDialog
      title="Leave without saving?"
      action="Leave"
      onDelete={async () => {
        leaving.current = true;
        blocker.proceed();
      }}
      onClose={() => (leaving.current ? (leaving.current = false) : blocker.reset())}
    >
      You would lose {[...unsaved].map(({ what }) => what).join(" and ")}.
    </DeleteDialog>
  );
}
