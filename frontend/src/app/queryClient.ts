import { notifications } from "@mantine/notifications";
import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

import { sessionQuery } from "@/features/accounts/session";
import { ApiError } from "@/lib/client";

/** A session that has ended brings back the sign-in form. */
function noticeSignOut(error: Error) {
  if (error instanceof ApiError && error.status === 401) {
    void queryClient.invalidateQueries(sessionQuery);
  }
}

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // The server is often on this machine, where being offline does not matter.
    queries: {
      networkMode: "always",
      staleTime: 5_000,
      refetchOnWindowFocus: false,
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.isTransient,
    },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({ onError: noticeSignOut }),
  // No action fails in silence: one that shows its own error says so with `meta.showsError`.
  mutationCache: new MutationCache({
    onError: (error, _variables, _context, mutation) => {
      noticeSignOut(error);
      if (mutation.meta?.showsError) return;
      notifications.show({
        color: "red",
        message: error.message,
        autoClose: 10_000,
        closeButtonProps: { "aria-label": "Dismiss" },
      });
    },
  }),
});
