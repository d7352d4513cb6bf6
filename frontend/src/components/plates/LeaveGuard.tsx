import { useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";
import { useBeforeUnload, useBlocker } from "react-router";

import { DeleteDialog } from "@/components/Dialogs";

/** While it is rendered, the page is not left without a question. Render one at a time. */
export function LeaveGuard({ children }: { children: string }) {
  const client = useQueryClient();
  // Importing, saving and predicting move on by themselves, with the work stored.
  const blocker = useBlocker(() => client.isMutating() === 0);
  const leaving = useRef(false);
  useBeforeUnload((event) => event.preventDefault());
  if (blocker.state !== "blocked") return null;
  return (
    <DeleteDialog
      title="Leave without your work on the plates?"
      action="Leave"
      onDelete={async () => {
        leaving.current = true;
        blocker.proceed();
      }}
      onClose={() => leaving.current || blocker.reset()}
    >
      {children}
    </DeleteDialog>
  );
}
