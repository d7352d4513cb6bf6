import { Group, PasswordInput, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { Form, PlainButton } from "@/components/kit";
import { Page, Section } from "@/components/Page";
import { Empty, ErrorMessage } from "@/components/States";
import { api } from "@/lib/client";
import { useShownAction } from "@/lib/useAction";

import { sessionQuery } from "./session";
import { Tokens } from "./Tokens";

export function AccountPage() {
  const user = useQuery(sessionQuery).data?.user;
  return (
    <Page title="Account" description={user && `Signed in as ${user.name}`} width={860}>
      {user ? (
        <>
          <Tokens />
          <Password />
        </>
      ) : (
        <Empty
          title="This server has no accounts"
          hint="It answers only this computer, and its API needs no token."
        />
      )}
    </Page>
  );
}

const BLANK = { current_password: "", new_password: "" };

function Password() {
  const [body, setBody] = useState(BLANK);
  const change = useShownAction({
    mutationFn: () => api.PUT("/api/password", { body }),
    onSuccess: () => setBody(BLANK),
  });
  const field = (name: keyof typeof BLANK, label: string) => (
    <PasswordInput
      flex={1}
      label={label}
      autoComplete={name.replace("_", "-")}
      value={body[name]}
      onChange={({ target }) => setBody({ ...body, [name]: target.value })}
    />
  );
  return (
    <Section title="Password" description="Changing it signs you out of every other browser.">
      <Form onSubmit={() => change.mutate()}>
        <Group align="end" gap="xs">
          {field("current_password", "Current password")}
          {field("new_password", "New password")}
          <PlainButton type="submit" loading={change.isPending}>
            Change password
          </PlainButton>
        </Group>
      </Form>
      {change.error && <ErrorMessage error={change.error} />}
      {change.isSuccess && <Text role="status">Your password is changed.</Text>}
    </Section>
  );
}
