import { useEffect } from "react";
import { Navigate, useSearchParams } from "react-router";

import { PageLink } from "@/components/kit";
import { Page } from "@/components/Page";

/** Once signed in, goes on to the report, download or admin page that asked for the sign-in. */
export function Onward() {
  const next = useSearchParams()[0].get("next") ?? "";
  // A link from elsewhere must not be able to lead off this server.
  const isOurs = next.startsWith("/api/") || next.startsWith("/admin");
  useEffect(() => {
    if (isOurs) window.location.replace(window.location.origin + next);
  }, [isOurs, next]);
  if (!isOurs) return <Navigate to="/" replace />;
  return (
    <Page title="You are signed in" description="What you asked for opens or downloads now.">
      <PageLink to="/">Go to the experiments</PageLink>
    </Page>
  );
}
