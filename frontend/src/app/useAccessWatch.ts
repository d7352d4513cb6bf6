/** A page stops showing what its user may no longer read, however long it has been open. */

import { type Query, type QueryClient, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useLocation } from "react-router";

import { mayEnter, sessionQuery } from "@/features/accounts/session";
import { api, type Schemas, unwrap } from "@/lib/client";

const WATCH = { queryKey: ["visible"] };
/** The first words of the query keys whose data is one thing with an id, or a page of them. */
const WATCHED = /^(experiments?|analys[ie]s|comparisons?|models?|predictions?)$/;

// Tabs share one cookie, so they tell each other of whatever may take something away.
const otherTabs = new BroadcastChannel("access");
api.use({
  onResponse({ request, response, schemaPath }) {
    const signsIn = request.method === "POST" && schemaPath === "/api/session";
    if (response.ok && (signsIn || ["PATCH", "DELETE"].includes(request.method))) {
      otherTabs.postMessage(null);
    }
  },
});

function heldIds({ queryKey, state }: Query): string[] {
  if (!state.data || !WATCHED.test(String(queryKey[0]))) return [];
  const data = state.data as { id: string } | { items: { id: string }[] };
  return ("items" in data ? data.items : [data]).map(({ id }) => id);
}

async function forgetWhatIsGone(client: QueryClient) {
  const ids = [...new Set(client.getQueryCache().getAll().flatMap(heldIds))];
  if (ids.length === 0) return null;
  const visible = await unwrap(api.POST("/api/visible", { body: { ids } }));
  const gone = ids.filter((id) => !visible.ids.includes(id));
  if (gone.length > 0) {
    void client.resetQueries({
      predicate: (query) => heldIds(query).some((id) => gone.includes(id)),
    });
    void client.invalidateQueries(sessionQuery);
  }
  return null;
}

/** Once the user whom the page was for has left, it loads afresh and keeps nothing in memory. */
export function useAccessWatch(session: Schemas["SessionState"] | undefined) {
  const client = useQueryClient();
  const { pathname } = useLocation();
  const reader = session && mayEnter(session) ? (session.user?.name ?? "") : undefined;
  const [firstReader, setFirstReader] = useState(reader);
  if (firstReader === undefined && reader !== undefined) setFirstReader(reader);
  const hasLeft = firstReader !== undefined && reader !== firstReader;
  const entered = reader !== undefined && !hasLeft;

  useEffect(() => {
    if (!hasLeft) return;
    history.replaceState(null, ""); // It holds dropped files, and outlasts a reload.
    location.reload();
  }, [hasLeft]);

  useQuery({
    ...WATCH,
    queryFn: () => forgetWhatIsGone(client),
    enabled: entered,
    refetchInterval: 10_000,
    refetchOnWindowFocus: "always",
  });
  useEffect(() => void client.invalidateQueries(WATCH), [client, pathname]);
  useEffect(() => {
    otherTabs.onmessage = () => {
      void client.invalidateQueries(sessionQuery);
      void client.invalidateQueries(WATCH);
    };
  }, [client]);
  return { entered, hasLeft };
}
