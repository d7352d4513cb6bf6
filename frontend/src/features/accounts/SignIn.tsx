import { Box, Button, Code, Paper, PasswordInput, Stack, Text } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Navigate, useSearchParams } from "react-router";

import { TextField } from "@/components/inputs";
import { Form, PageLink, PlainButton } from "@/components/kit";
import { Page } from "@/components/Page";
import { ErrorMessage } from "@/components/States";
import { api, unwrap, useRefresh } from "@/lib/client";
import { useShownAction } from "@/lib/useAction";

import { sessionQuery } from "./session";

/** Shown in place of any page, so that the address is still there after signing in. */
export function SignIn() {
  const client = useQueryClient();
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const signIn = useShownAction({
    mutationFn: () => unwrap(api.POST("/api/session", { body: { name, password } })),
    onSuccess: (session) => client.setQueryData(sessionQuery.queryKey, session),
  });
  return (
    <Box pt="12vh">
      <Page title="Sign in" description="Your lab's admin makes accounts." width={400}>
        <Paper withBorder p="md">
          <Form onSubmit={() => signIn.mutate()}>
            <Stack>
              <TextField
                label="Name"
                autoComplete="username"
                autoCapitalize="none"
                autoFocus
                value={name}
                onChange={setName}
              />
              <PasswordInput
                label="Password"
                autoComplete="current-password"
                value={password}
                onChange={({ target }) => setPassword(target.value)}
              />
              {signIn.error && <ErrorMessage error={signIn.error} />}
              <Button type="submit" loading={signIn.isPending}>
                Sign in
              </Button>
            </Stack>
          </Form>
        </Paper>
      </Page>
    </Box>
  );
}

export function NoAccount() {
  const refresh = useRefresh(sessionQuery.queryKey);
  return (
    <Box pt="12vh">
      <Page title="This server has no account yet" width={560}>
        <Paper withBorder p="md">
          <Stack align="start">
            <Text>
              It can be reached from other computers, so it lets nobody in without one. To make the
              first account, run this on the server:
            </Text>
            <Code block w="100%">
              aliquot user add NAME --admin
            </Code>
            <PlainButton onClick={() => void refresh()}>Check again</PlainButton>
          </Stack>
        </Paper>
      </Page>
    </Box>
  );
}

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
