import { notifications } from "@mantine/notifications";
import { MutationCache, QueryClient } from "@tanstack/react-query";

import { ApiError } from "@/lib/client";

export const queryClient = new QueryClient({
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
  // No action fails in silence: one that shows its own error says so with `meta.showsError`.
  mutationCache: new MutationCache({
    onError: (error, _variables, _context, mutation) => {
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
