import { Alert, Button, Code, CopyButton, Group, TextInput } from "@mantine/core";
import { useState } from "react";

import { type Column, DataTable, dateColumn, field } from "@/components/DataTable";
import { DeleteButton } from "@/components/Dialogs";
import { TextField } from "@/components/inputs";
import { Form, PlainButton } from "@/components/kit";
import { Section } from "@/components/Page";
import { Loaded } from "@/components/States";
import { api, type Schemas, unwrap, useAnswer, useRefresh } from "@/lib/client";
import { useAction } from "@/lib/useAction";

type Token = Schemas["TokenSummary"];

export function Tokens() {
  const refresh = useRefresh(["tokens"]);
  const [name, setName] = useState("");

  const params = { query: { limit: 200 } };
  const tokens = useAnswer(["tokens"], () => api.GET("/api/tokens", { params }));
  const create = useAction({
    mutationFn: () => unwrap(api.POST("/api/tokens", { body: { name: name.trim() } })),
    onSuccess: () => {
      setName("");
      return refresh();
    },
    gcTime: 0,
  });

  async function revoke({ id }: Token) {
    await api.DELETE("/api/tokens/{token_id}", { params: { path: { token_id: id } } });
    if (create.data?.id === id) create.reset();
    await refresh();
  }

  const columns: Column<Token>[] = [
    field("Purpose", "name"),
    dateColumn("Made"),
    {
      header: "Actions",
      render: (token) => (
        <DeleteButton
          key={token.id}
          action="Revoke"
          kind="token"
          name={token.name}
          onDelete={() => revoke(token)}
        >
          Scripts that use <b>{token.name}</b> stop working at once.
        </DeleteButton>
      ),
    },
  ];

  return (
    <Section
      title="API tokens"
      description={
        <>
          A script acts as you when it sends the header <Code>Authorization: Bearer TOKEN</Code>.
        </>
      }
    >
      <Form onSubmit={() => create.mutate()}>
        <Group align="end" gap="xs">
          <TextField flex={1} label="What the token is for" value={name} onChange={setName} />
          <Button type="submit" disabled={!name.trim()} loading={create.isPending}>
            Make a token
          </Button>
        </Group>
      </Form>
      {create.data && <Secret token={create.data.token} />}
      <Loaded query={tokens}>
        {({ items }) => (
          <DataTable
            label="Tokens"
            columns={columns}
            rows={items}
            downloadable={false}
            empty="You have no tokens."
          />
        )}
      </Loaded>
    </Section>
  );
}

function Secret({ token }: { token: string }) {
  return (
    <Alert title="Copy the token now. It is not shown again." p="sm">
      <Group gap="xs">
        <TextInput
          flex={1}
          readOnly
          aria-label="New token"
          value={token}
          onFocus={({ target }) => target.select()}
        />
        {/* Browsers give no clipboard to a page served over plain HTTP. */}
        {isSecureContext && (
          <CopyButton value={token}>
            {({ copied, copy }) => (
              <PlainButton onClick={copy}>{copied ? "Copied" : "Copy"}</PlainButton>
            )}
          </CopyButton>
        )}
      </Group>
    </Alert>
  );
}
