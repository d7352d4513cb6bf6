import { useRouteError } from "react-router";

import { LinkButton } from "@/components/kit";
import { Page } from "@/components/Page";
import { Empty, ErrorMessage } from "@/components/States";

export function NotFound() {
  return (
    <Page title="Page not found">
      <Empty title="There is nothing at this address">
        <LinkButton to="/">Go to the experiments</LinkButton>
      </Empty>
    </Page>
  );
}

export function PageCrash() {
  const error = useRouteError();
  return (
    <Page title="This page could not be shown" description="Your data is not affected.">
      <ErrorMessage error={error} onRetry={() => location.reload()} />
    </Page>
  );
}
