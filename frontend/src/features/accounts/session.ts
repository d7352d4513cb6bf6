import { queryOptions } from "@tanstack/react-query";

import { api, type Schemas, unwrap } from "@/lib/client";

export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: () => unwrap(api.GET("/api/session")),
  staleTime: 60_000,
  refetchOnWindowFocus: "always",
});

export function mayEnter(session: Schemas["SessionState"]): boolean {
  return !session.sign_in_required || session.user !== null;
}
